use super::body::Body;
use super::heeling::{Heeled, Heeling, STRIDE, UPRIGHT_TRIM, upright};
use super::root::root;
use crate::dimension::{Dimension, lift};
use crate::error::{Error, finite_vector, require};
use crate::water::Fluid;
use std::f64::consts::{FRAC_PI_2, PI};

/// What the trim does while a body is heeled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trim {
    /// It finds its own balance at each heel.
    #[default]
    Free,
    /// It stays as it is upright.
    Fixed,
}

/// A body held at one heel.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RightingPoint {
    /// In radians, starboard down.
    pub heel: f64,
    /// The righting arm. It is positive where it turns the body toward a smaller heel.
    pub gz: f64,
    /// In radians, bow down.
    pub trim: f64,
    /// The area under the curve from upright to here, in m·rad.
    pub area: f64,
    /// `false` where the trim is a balance that is unstable: nudged, the body would pitch away.
    pub trim_is_stable: bool,
    /// Whether water is coming in over a rim. The curve still counts the hollow as dry.
    pub past_downflooding: bool,
}

/// A righting curve. Its features are found by root finding, whatever points were asked for. They are those
/// of heel to starboard, unless only heels to port were asked for; then they are negative.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RightingCurve {
    /// One for each heel asked for.
    pub points: Vec<RightingPoint>,
    /// The metacentric height against heel when upright, from the waterplane. It is held level if it would trim past 45°.
    pub gm: f64,
    /// The greatest righting arm before stability vanishes; `None` if the body is never pushed back, or capsizes first.
    pub maximum: Option<RightingPoint>,
    /// The greatest before it takes water. That is `maximum`, unless a rim goes under first.
    pub dry_maximum: Option<RightingPoint>,
    /// Where the arm falls back to zero, beyond which the body capsizes.
    pub vanishing: Option<RightingPoint>,
    /// Where the arm first becomes positive: zero, unless the body lists or is unstable upright. Past 90° it has capsized.
    pub equilibrium_angle: Option<f64>,
    /// The heel at which a body with a negative GM rests, if that is within 90°.
    pub loll_angle: Option<f64>,
    /// The least heel at which water comes in over the rim of a hollow, or at an opening.
    pub downflooding_angle: Option<f64>,
}

/// The curve on one side, from upright until stability vanishes.
pub(crate) struct Side {
    /// The turning points, and enough others that the curve is monotonic between them.
    pub nodes: Vec<Heeled>,
    pub maximum: Option<Heeled>,
    pub vanishing: Option<Heeled>,
    /// Where the arm first becomes positive.
    pub balance: Option<f64>,
}

/// 90°, and the error of finding it.
const ON_ITS_SIDE: f64 = FRAC_PI_2 + 1e-6;

impl Heeling<'_> {
    /// `sign` is 1 for starboard and −1 for port.
    pub fn side(&mut self, sign: f64) -> Result<Side, Error> {
        let flat = self.balance.flat();
        let mut side = Side { nodes: vec![self.at(0.0)?], maximum: None, vanishing: None, balance: None };
        let mut from = side.nodes[0];
        for stride in 1..=(PI / STRIDE).round() as u32 {
            let end = self.at(sign * STRIDE * f64::from(stride))?;
            let turns = from.slope * end.slope < 0.0 && from.slope.abs().max(end.slope.abs()) > flat;
            let turning = turns.then(|| self.find(&from, &end, 1e-6, |at| at.slope)).transpose()?;
            for to in turning.into_iter().chain([end]) {
                side.nodes.push(to);
                if side.balance.is_none() && sign * to.gz > flat {
                    side.balance = Some(if sign * from.gz < -flat {
                        self.find(&from, &to, 1e-8, |at| at.gz)?.heel
                    } else {
                        from.heel
                    });
                    // A hump beyond a capsize is no reserve.
                    if side.balance.is_some_and(|heel| heel.abs() > ON_ITS_SIDE) {
                        return Ok(side);
                    }
                }
                if side.balance.is_some() {
                    side.maximum = self.greatest(&[side.maximum.unwrap_or(from), from, to], sign);
                    if sign * to.gz <= flat {
                        side.vanishing = Some(if sign * to.gz < -flat {
                            self.find(&from, &to, 1e-8, |at| at.gz)?
                        } else {
                            to
                        });
                        return Ok(side);
                    }
                }
                from = to;
            }
        }
        Ok(side)
    }

    /// The first of these points that has the greatest arm, if any has one that rights the body.
    pub fn greatest(&self, nodes: &[Heeled], sign: f64) -> Option<Heeled> {
        let flat = self.balance.flat();
        let righting = nodes.iter().copied().filter(|node| sign * node.gz > flat);
        righting.reduce(|best, next| if sign * (next.gz - best.gz) > flat { next } else { best })
    }

    /// The nodes of a side up to its downflooding angle, and that angle's. None, for a body that capsizes.
    pub fn while_dry(&mut self, side: &Side, flooding: Option<f64>) -> Result<Vec<Heeled>, Error> {
        let mut nodes = if side.maximum.is_some() { side.nodes.clone() } else { Vec::new() };
        if let Some(end) = flooding.filter(|end| nodes.last().is_some_and(|last| end.abs() < last.heel.abs()))
        {
            nodes.retain(|node| node.heel.abs() < end.abs());
            nodes.push(self.at(end)?);
        }
        Ok(nodes)
    }

    /// The least heel on one side at which a rim is under.
    pub fn downflooding(&mut self, sign: f64) -> Result<Option<f64>, Error> {
        let balance = self.balance;
        let others = &balance.hollows.other_rims;
        if balance.hollows.holds().is_empty() && others.is_empty() && balance.interior.openings.is_empty() {
            return Ok(None);
        }
        self.immersion(sign, PI, &|at| {
            let heights = others.iter().map(|rim| -at.afloat.below.depth(rim.point));
            heights.fold(balance.freeboard(&at.afloat).unwrap_or(f64::MAX), f64::min)
        })
    }

    /// The least heel on one side, up to about `limit`, at which something has no `freeboard` left.
    pub fn immersion(
        &mut self,
        sign: f64,
        limit: f64,
        freeboard: &dyn Fn(&Heeled) -> f64,
    ) -> Result<Option<f64>, Error> {
        let mut from = self.at(0.0)?;
        if freeboard(&from) <= 0.0 {
            return Ok(Some(0.0));
        }
        for stride in 1..=(limit / STRIDE - 1e-9).ceil() as u32 {
            let to = self.at(sign * STRIDE * f64::from(stride))?;
            if freeboard(&to) <= 0.0 {
                return Ok(Some(self.find(&from, &to, 1e-8, freeboard)?.heel));
            }
            from = to;
        }
        Ok(None)
    }

    /// Whether, with no heel, it has trimmed too far to be upright.
    pub fn stands_on_end(&mut self) -> Result<bool, Error> {
        Ok(self.at(0.0)?.trim.abs() >= UPRIGHT_TRIM)
    }

    /// Whether it capsizes or stands on end when it is left alone.
    pub fn goes_over<D: Dimension>(&mut self, body: &Body<D>, fluid: Fluid) -> Result<bool, Error> {
        let rest = body.rest_in(fluid);
        Ok(rest.is_ok_and(|rest| rest.tilt > ON_ITS_SIDE || rest.trim.abs() >= UPRIGHT_TRIM)
            || self.stands_on_end()?)
    }

    pub fn upright_gm(&mut self) -> Result<f64, Error> {
        let pose = if self.stands_on_end()? { upright(self.balance) } else { self.at(0.0)?.afloat };
        Ok(pose.gm(self.balance.axes.starboard))
    }

    fn find(
        &mut self,
        from: &Heeled,
        to: &Heeled,
        tolerance: f64,
        of: impl Fn(&Heeled) -> f64,
    ) -> Result<Heeled, Error> {
        let heel = root((from.heel, of(from)), (to.heel, of(to)), tolerance, |heel| Ok(of(&self.at(heel)?)))?;
        self.at(heel)
    }
}

impl<D: Dimension> Body<D> {
    /// Its righting curve at these heels, in radians from −π to π; or [`Error::Sinks`].
    ///
    /// ```
    /// use metacenter::{Body, Fluid, Shape, Trim};
    ///
    /// let barge = Body::floats_at(Shape::cuboid([100.0, 10.0, 20.0])?, 3.0, Fluid::SEA_WATER)?;
    /// let barge = barge.with_center_of_gravity([0.0, 1.0, 0.0])?;
    /// let curve = barge.righting_curve_in(Fluid::SEA_WATER, &[20f64.to_radians()], Trim::Free)?;
    /// assert!((curve.points[0].gz - 0.57253).abs() < 1e-5);
    /// # Ok::<(), metacenter::Error>(())
    /// ```
    pub fn righting_curve_in(&self, fluid: Fluid, heels: &[f64], trim: Trim) -> Result<RightingCurve, Error> {
        for &heel in heels {
            require(heel.abs() <= PI + 1e-12, "a heel in radians", heel, "between -π and π")?;
        }
        let balance = self.balance(fluid)?;
        let mut heeling = Heeling::new(&balance, trim == Trim::Free)?;
        let to_port = heels.iter().all(|&heel| heel <= 0.0) && heels.iter().any(|&heel| heel < 0.0);
        let sign = if to_port { -1.0 } else { 1.0 };
        let side = heeling.side(sign)?;
        let floods = [heeling.downflooding(1.0)?, heeling.downflooding(-1.0)?];
        let dry = heeling.while_dry(&side, floods[usize::from(to_port)])?;
        let point = |at: Heeled| RightingPoint {
            heel: at.heel + 0.0,
            gz: balance.beyond_rounding(at.gz),
            trim: if at.trim.abs() < 1e-9 { 0.0 } else { at.trim },
            area: balance.beyond_rounding(at.area),
            trim_is_stable: at.trim_is_stable,
            past_downflooding: floods[usize::from(at.heel < 0.0)]
                .is_some_and(|limit| at.heel.abs() >= limit.abs()),
        };
        let gm = balance.beyond_rounding(heeling.upright_gm()?);
        Ok(RightingCurve {
            points: heels
                .iter()
                .map(|&heel| Ok(RightingPoint { heel, ..point(heeling.at(heel)?) }))
                .collect::<Result<_, Error>>()?,
            gm,
            maximum: side.maximum.map(point),
            dry_maximum: heeling.greatest(&dry, sign).map(point),
            vanishing: side.vanishing.map(|at| RightingPoint { gz: 0.0, ..point(at) }),
            loll_angle: side.balance.filter(|heel| gm < 0.0 && *heel != 0.0 && heel.abs() <= ON_ITS_SIDE),
            equilibrium_angle: side.balance,
            downflooding_angle: floods[usize::from(to_port)],
        })
    }

    /// The least heel at which one of these points, in the shape's axes, goes under: negative if that is to port, and
    /// `None` if they all stay dry.
    pub fn immersion_angle_in(
        &self,
        fluid: Fluid,
        points: &[D::Vector],
        trim: Trim,
    ) -> Result<Option<f64>, Error> {
        let placed = |&point: &D::Vector| Ok(finite_vector("a point", lift(point))? - self.shape.origin());
        let points = points.iter().map(placed).collect::<Result<Vec<_>, Error>>()?;
        let freeboard = |at: &Heeled| at.freeboard_of(&points);
        let balance = self.balance(fluid)?;
        let mut heeling = Heeling::new(&balance, trim == Trim::Free)?;
        let starboard = heeling.immersion(1.0, PI, &freeboard)?;
        let port = heeling.immersion(-1.0, starboard.unwrap_or(PI), &freeboard)?;
        Ok(port.filter(|port| starboard.is_none_or(|starboard| -port < starboard - 1e-6)).or(starboard))
    }
}
