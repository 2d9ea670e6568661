//! A line as an elastic catenary with no inertia: theory.md, equation 39.

/// A pull or a distance, in the upright plane through a line's ends.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Span {
    pub along: f64,
    pub up: f64,
}

#[derive(Clone, Copy)]
pub(crate) struct Catenary {
    pub length: f64,
    /// EA.
    pub stiffness: f64,
    /// Of each metre.
    pub weight: f64,
    /// Whether its far end is on the floor, where its slack lies.
    pub is_grounded: bool,
}

/// Where the near end is under a pull, and how that changes with the pull.
pub(crate) struct Shape {
    pub span: Span,
    pub flexibility: Span,
    pub coupling: f64,
    /// Out of the plane.
    pub sideways: f64,
}

impl Catenary {
    /// The pull at the near end, which is at `span` from the far one. The ends give way by `compliance` metres for each
    /// newton of it. The search starts from `guess`.
    pub fn pull(&self, span: Span, compliance: f64, guess: Span) -> Span {
        let (whole_weight, flexibility) =
            (self.weight * self.length, self.length / self.stiffness + compliance);
        let distance = libm::hypot(span.along, span.up);
        let spring = (distance - self.length).max(0.0) / flexibility;
        if whole_weight <= 1e-9 * spring.max(1.0) {
            let share = if spring > 0.0 { spring / distance } else { 0.0 };
            return Span { along: span.along * share, up: span.up * share };
        }
        // No pull can move the end by more than the line's length, except by stretching it.
        let least = if self.is_grounded { 0.0 } else { (span.up - self.length) / flexibility };
        let most = ((span.up + self.length) / flexibility).max(0.0) + whole_weight;
        let mut up = guess.up;
        let mut excess = |along: f64| {
            up = rising_root(up, [least, most], whole_weight + along, |up| {
                let shape = self.shape(Span { along, up });
                (shape.span.up + compliance * up - span.up, shape.flexibility.up + compliance)
            });
            let Shape { span: found, flexibility, coupling, .. } = self.shape(Span { along, up });
            let slope = flexibility.along + compliance - coupling * coupling / (flexibility.up + compliance);
            (found.along + compliance * along - span.along, slope)
        };
        let slack = 1e-9 * whole_weight;
        let along = match excess(slack).0 {
            0.0.. => 0.0,
            _ => {
                rising_root(guess.along, [slack, slack + span.along / flexibility], whole_weight, &mut excess)
            }
        };
        Span { along, up }
    }

    /// Under this pull, unless it has slack to spare.
    pub fn taut_shape(&self, pull: Span) -> Option<Shape> {
        let (tension, stretch) = (libm::hypot(pull.along, pull.up), self.length / self.stiffness);
        if self.weight * self.length > 1e-9 * tension.max(1.0) {
            return (pull.along > 0.0 && (pull.up > 0.0 || !self.is_grounded)).then(|| self.shape(pull));
        }
        let (cos, sin, swing) = (pull.along / tension, pull.up / tension, self.length / tension);
        (tension > 0.0).then_some(Shape {
            span: Span { along: pull.along * (swing + stretch), up: pull.up * (swing + stretch) },
            flexibility: Span { along: stretch + swing * sin * sin, up: stretch + swing * cos * cos },
            coupling: -swing * cos * sin,
            sideways: stretch + swing,
        })
    }

    fn shape(&self, Span { along: h, up: v }: Span) -> Shape {
        let (weight, stretch) = (self.weight, self.stiffness.recip());
        let hanging = if self.is_grounded { self.length.min(v / weight) } else { self.length };
        let v0 = v - weight * hanging;
        let (top, bottom) = ((h * h + v * v).sqrt(), (h * h + v0 * v0).sqrt());
        // asinh(V/H) − asinh(V₀/H), in a form that keeps its digits when the line is taut.
        let turn = libm::asinh(match v * v0 > 0.0 {
            true => weight * hanging * (v + v0) / (v * bottom + v0 * top),
            false => (v * bottom - v0 * top) / (h * h),
        });
        let steepening = (v / top - v0 / bottom) / weight;
        let along = self.length - hanging + h * (self.length * stretch + turn / weight);
        Shape {
            span: Span { along, up: (v + v0) * hanging * (0.5 * stretch + (top + bottom).recip()) },
            flexibility: Span {
                along: self.length * stretch + turn / weight - steepening,
                up: hanging * stretch + steepening,
            },
            coupling: (h / top - h / bottom) / weight,
            sideways: along / h,
        }
    }
}

/// The zero of a rising function, which also gives its slope, or else the nearer end of the bracket. Newton's method
/// is kept within that by bisection. `scale` is a size below which the answer's digits do not matter.
fn rising_root(
    guess: f64,
    [mut low, mut high]: [f64; 2],
    scale: f64,
    mut function: impl FnMut(f64) -> (f64, f64),
) -> f64 {
    let (mut x, mut last_step) = (guess.max(low).min(high), high - low);
    for _ in 0..200 {
        let (value, slope) = function(x);
        *(if value > 0.0 { &mut high } else { &mut low }) = x;
        let (step, close) = (-value / slope, 1e-10 * (x.abs() + scale));
        if step.abs() <= close || high - low <= close {
            break;
        }
        let is_trusted = x + step > low && x + step < high && step.abs() < last_step;
        (last_step, x) = if is_trusted { (step.abs(), x + step) } else { (high - low, 0.5 * (low + high)) };
    }
    x
}

#[test]
fn a_chain_between_two_posts_hangs_as_a_hyperbolic_cosine() {
    // y = 5·cosh(x/5), from x = −4 to 10, at 3 N/m.
    let (length, rise) = (5.0 * (2.0_f64.sinh() + 0.8_f64.sinh()), 5.0 * (2.0_f64.cosh() - 0.8_f64.cosh()));
    let chain = Catenary { length, stiffness: 1e12, weight: 3.0, is_grounded: false };
    for (up, expected) in [(rise, 15.0 * 2.0_f64.sinh()), (-rise, 15.0 * 0.8_f64.sinh())] {
        let pull = chain.pull(Span { along: 14.0, up }, 0.0, Span::default());
        assert!((pull.along - 15.0).abs() < 1e-6 && (pull.up - expected).abs() < 1e-6, "{pull:?}");
    }
}

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(crate::math::simd::testing::seeded(2000))]
    #[test]
    fn the_pull_puts_the_end_where_it_is(
        decades in [-1.0..3.0, 2.0..11.0, -3.0..4.0, -12.0..-2.0, -3.0..9.0],
        span in [0.0..1.2, -1.2..1.2_f64],
        is_grounded: bool,
    ) {
        let [length, stiffness, weight, compliance, guess] = decades.map(|decades| 10f64.powf(decades));
        let span = Span { along: span[0] * length, up: if is_grounded { span[1].abs() } else { span[1] } * length };
        let line = Catenary { length, stiffness, weight, is_grounded };
        let pull = line.pull(span, compliance, Span { along: guess, up: -guess });
        let found = line.shape(Span { along: pull.along.max(1e-9 * weight * length), ..pull }).span;
        let excess = found.along + compliance * pull.along - span.along;
        assert!((found.up + compliance * pull.up - span.up).abs() < 1e-6 * length, "{pull:?}");
        assert!(excess.abs() < 1e-6 * length || pull.along == 0.0 && excess > 0.0, "{pull:?}");
    }
}
