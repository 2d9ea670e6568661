//! Finds what each floater carries. A light raft under a heavy load moves as the two together, and the step has to
//! know that to be both steady and right.
//!
//! A body that the water holds up is a *bearer*, and any other is cargo. Cargo that is linked by contacts and joints
//! is a *pile*, and the part of a pile that moves as one is a *cluster*. The bearers that touch a pile share it
//! equally: the clusters that they hold firmly are attached to them, and the rest is loose. Each link is looked at a
//! fixed number of times, however long a chain or high a stack is.

use super::partition::Partition;
use super::rigid_body::{MovingMass, RigidBody};
use crate::archive::Archive;
use crate::dimension::{lift, lower};
use crate::{BodyState, Crowd, Dimension, Error, MassProperties, Water, Wrench};
use glam::DVec3;

/// The water holds up a body whose buoyancy is above this share of its weight: halfway from dry to afloat.
const AFLOAT: f64 = 0.5;
/// An engine's iterative solver passes a jolt along only a few loose links in one step. Cargo beyond this many pulls
/// on its bearer but adds no inertia, and counting it would make the bearer overshoot. Fitted to chains in Rapier.
const REACH: u8 = 3;

/// Finds what the bodies of a [`Crowd`] carry, from the contacts and joints of any engine.
///
/// In each step, [`clear`](Self::clear) it, add the bodies that touch or are jointed and the links between them, and
/// use [`attach`](Self::attach) and [`velocities`](Self::velocities) before the crowd's step and
/// [`shares`](Self::shares) after it. Once it has grown to the size of the scene it allocates nothing.
///
/// ```
/// use metacenter::{BodyState, Crowd, Floater, Loads, Shape, Water};
///
/// let deck = Shape::cuboid([2.0, 0.4, 2.0])?;
/// let raft = BodyState::new(deck.mass_properties(50.0)?);
/// let mut cargo = BodyState::new(Shape::cuboid([0.5; 3])?.mass_properties(4000.0)?);
/// cargo.position = [0.0, 0.45, 0.0];
///
/// let (mut crowd, mut loads) = (Crowd::new(), Loads::new());
/// let floater = crowd.add(Floater::new(deck)?, &raft)?;
/// let (below, above) = (loads.add_body(&raft, Some(floater)), loads.add_body(&cargo, None));
/// loads.add_contact(below, Some(above), 4, [0.0, 1.0, 0.0])?;
/// loads.attach(&mut crowd, &Water::default());
/// assert_eq!(crowd.configuration(floater).and_then(|raft| raft.attached).map(|load| load.mass), Some(500.0));
/// # Ok::<(), metacenter::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Loads<D: Dimension> {
    nodes: Vec<Node>,
    links: Vec<Link>,
    piles: Partition,
    clusters: Partition,
    /// In order, and each once.
    supports: Vec<Support>,
    /// In order: the crowd's bodies that have a load, and those that are grounded.
    laden: Vec<usize>,
    grounded: Vec<usize>,
    /// Those that had a load in the step before.
    were_laden: Vec<usize>,
    /// The pile of each support, and the crowd's body under it.
    borne: Vec<[usize; 2]>,
    /// Sets of bodies that are linked in any way, and the crowd's bodies that were given extra substeps.
    islands: Partition,
    substepped: Vec<usize>,
    velocities: Vec<(usize, D::Vector, D::Angular)>,
}

#[derive(Clone, Debug)]
struct Node {
    body: RigidBody,
    /// Its index in the crowd.
    floater: Option<usize>,
    extra_substeps: u32,
    is_grounded: bool,
    is_bearer: bool,
    /// The most that it can displace, over its mass, in m³/kg.
    specific_volume: f64,
    /// The fewest loose links between a bearer and the cluster that is named after this body, up to a limit.
    remoteness: u8,
    /// These are of the pile and of the cluster that are named after this body, if any.
    pile: Pile,
    cluster: Cluster,
}

#[derive(Clone, Copy, Debug, Default)]
struct Pile {
    /// Of the part that is within reach.
    mass: f64,
    bearers: f64,
    /// Its least dense floater.
    lightest: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
struct Cluster {
    inertia: MovingMass,
    /// Of its centre, and about it.
    acceleration: [DVec3; 2],
}

#[derive(Clone, Copy, Debug)]
struct Link {
    ends: [usize; 2],
    hold: Hold,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Hold {
    Firm,
    Loose,
    /// Firm unless it slips.
    Footing {
        normal: DVec3,
    },
}

/// A bearer under a pile, with a cluster of that pile if it holds one firmly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Support {
    bearer: usize,
    pile: usize,
    cluster: Option<usize>,
}

impl<D: Dimension> Loads<D> {
    /// With no bodies.
    pub fn new() -> Self {
        Self::default()
    }

    /// Drops the bodies and links of the last step.
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.links.clear();
        self.supports.clear();
        self.borne.clear();
    }

    /// Adds a dynamic body and returns its number, which counts up from 0. `floater` is its index in the crowd, if it
    /// is in it. Of `state` it reads the pose, in the water's coordinates, the velocities, the mass properties
    /// and the extra substeps. Add a body that has those even if nothing touches it.
    pub fn add_body(&mut self, state: &BodyState<D>, floater: Option<usize>) -> usize {
        self.nodes.push(Node {
            body: RigidBody::of(state),
            floater,
            extra_substeps: state.extra_substeps,
            is_grounded: false,
            is_bearer: false,
            specific_volume: 0.0,
            remoteness: 0,
            pile: Pile::default(),
            cluster: Cluster { inertia: MovingMass::ZERO, acceleration: [DVec3::ZERO; 2] },
        });
        self.nodes.len() - 1
    }

    /// Adds a contact that pressed in the last step, at this many points and along a unit normal of either sign.
    /// `other` is `None` for anything that is not dynamic.
    pub fn add_contact(
        &mut self,
        body: usize,
        other: Option<usize>,
        points: usize,
        normal: D::Vector,
    ) -> Result<(), Error> {
        // With fewer points than this, a body can rock or roll.
        let has_footing = points >= if D::PLANAR { 2 } else { 3 };
        self.link(body, other, if has_footing { Hold::Footing { normal: lift(normal) } } else { Hold::Loose })
    }

    /// Adds a joint. One that is fixed leaves no axis free. `other` is `None` for anything that is not dynamic.
    pub fn add_joint(&mut self, body: usize, other: Option<usize>, is_fixed: bool) -> Result<(), Error> {
        self.link(body, other, if is_fixed { Hold::Firm } else { Hold::Loose })
    }

    fn link(&mut self, body: usize, other: Option<usize>, hold: Hold) -> Result<(), Error> {
        if body.max(other.unwrap_or(0)) >= self.nodes.len() {
            return Err(Error::Inconsistent {
                reason: "a contact or a joint names a body that was not added",
            });
        }
        match other {
            Some(other) => self.links.push(Link { ends: [body, other], hold }),
            None => self.nodes[body].is_grounded = true,
        }
        Ok(())
    }

    /// Sets the [`attached`](BodyState::attached) and [`loose_mass`](BodyState::loose_mass) of the crowd's bodies,
    /// and takes off the loads that have gone. A body with something attached is [watched](Crowd::watch) from then on.
    pub fn attach(&mut self, crowd: &mut Crowd<D>, water: &Water) {
        self.find_bearers(crowd, water);
        self.settle_footings(water.gravity());
        self.find_piles();
        if self.appoint_bearers() {
            self.find_piles();
        }
        self.find_remoteness();
        self.weigh_cargo();
        self.share_substeps(crowd);
        self.borne.clear();
        self.borne.extend(
            self.supports.iter().filter_map(|under| Some([under.pile, self.nodes[under.bearer].floater?])),
        );

        std::mem::swap(&mut self.laden, &mut self.were_laden);
        self.laden.clear();
        self.velocities.clear();
        for supports in self.supports.chunk_by(|a, b| a.bearer == b.bearer) {
            let (bearer, (attached, loose_mass)) = (&self.nodes[supports[0].bearer], self.load_on(supports));
            let Some(floater) = bearer.floater else { continue };
            if attached.mass > 0.0
                && let Some([velocity, spin]) = bearer.body.velocity_with(&attached)
            {
                self.velocities.push((floater, lower(velocity), lower(spin)));
            }
            let attached = (attached.mass > 0.0).then(|| bearer.body.in_own_axes(&attached));
            set_load(crowd, floater, attached, loose_mass);
            self.laden.push(floater);
        }
        self.laden.sort_unstable();
        for &floater in self.were_laden.iter().filter(|&&floater| !self.is_laden(floater)) {
            set_load(crowd, floater, None, 0.0);
        }
        self.grounded.clear();
        self.grounded
            .extend(self.nodes.iter().filter(|node| node.is_grounded).filter_map(|node| node.floater));
        self.grounded.sort_unstable();
    }

    /// After [`Self::attach`]: the index in the crowd of each body with something attached, and the velocity and the
    /// angular velocity to give the crowd in place of its own. They come from the momentum of the body and its load
    /// together, so the water does not respond to the jitter of the contacts between them.
    pub fn velocities(&self) -> &[(usize, D::Vector, D::Angular)] {
        &self.velocities
    }

    /// An engine solves linked bodies together, so they all take the most substeps that any of them asks for.
    fn share_substeps(&mut self, crowd: &mut Crowd<D>) {
        let mut give = |floater: usize, extra_substeps: u32| {
            if let Some(state) = crowd.configuration(floater) {
                _ = crowd.configure(floater, &BodyState { extra_substeps, ..state });
            }
        };
        let were_substepped = self.substepped.len();
        if self.nodes.iter().any(|node| node.extra_substeps > 0) {
            self.islands.rebuild(self.nodes.len(), self.links.iter().map(|link| link.ends));
            for index in 0..self.nodes.len() {
                let own = self.nodes[index].extra_substeps;
                let most = &mut self.nodes[self.islands.set_of(index)].extra_substeps;
                *most = own.max(*most);
            }
            for (index, node) in self.nodes.iter().enumerate() {
                let extra = self.nodes[self.islands.set_of(index)].extra_substeps;
                if let Some(floater) = node.floater.filter(|_| extra > 0) {
                    give(floater, extra);
                    self.substepped.push(floater);
                }
            }
        }
        let (before, now) = self.substepped.split_at_mut(were_substepped);
        now.sort_unstable();
        before
            .iter()
            .filter(|floater| now.binary_search(floater).is_err())
            .for_each(|&floater| give(floater, 0));
        self.substepped.drain(..were_substepped);
    }

    fn find_bearers(&mut self, crowd: &Crowd<D>, water: &Water) {
        for node in &mut self.nodes {
            let MovingMass { mass, center, .. } = node.body.inertia;
            let shape = node.floater.and_then(|floater| crowd.shape(floater)).filter(|_| mass > 0.0);
            let Some((floater, shape)) = node.floater.zip(shape) else {
                node.floater = None;
                continue;
            };
            let density = water.holding(center).map_or(0.0, |water| water.fluid().density());
            node.specific_volume = shape.cavities().dry.bulk.volume / mass;
            node.is_bearer =
                f64::from(crowd.submerged_fractions()[floater]) * node.specific_volume * density > AFLOAT;
        }
    }

    /// Makes each footing firm or loose.
    fn settle_footings(&mut self, gravity: f64) {
        for link in &mut self.links {
            let Hold::Footing { normal } = link.hold else { continue };
            let [a, b] = link.ends.map(|end| &self.nodes[end]);
            let (load, support) = if b.is_bearer { (a, b) } else { (b, a) };
            let is_firm = load.body.keeps_its_place(&support.body, normal, gravity);
            link.hold = if is_firm { Hold::Firm } else { Hold::Loose };
        }
    }

    /// Finds the piles, the clusters and the supports, and counts each pile's bearers.
    fn find_piles(&mut self) {
        let nodes = &mut self.nodes;
        let within = self.links.iter().filter(|link| link.ends.iter().all(|&end| !nodes[end].is_bearer));
        self.piles.rebuild(nodes.len(), within.clone().map(|link| link.ends));
        self.clusters
            .rebuild(nodes.len(), within.filter(|link| link.hold == Hold::Firm).map(|link| link.ends));
        self.supports.clear();
        for &Link { ends: [a, b], hold } in &self.links {
            if nodes[a].is_bearer != nodes[b].is_bearer {
                let (bearer, cargo) = if nodes[a].is_bearer { (a, b) } else { (b, a) };
                let cluster = (hold == Hold::Firm).then(|| self.clusters.set_of(cargo));
                self.supports.push(Support { bearer, pile: self.piles.set_of(cargo), cluster });
            }
        }
        self.supports.sort_unstable();
        self.supports.dedup();
        nodes.iter_mut().for_each(|node| node.pile = Pile::default());
        for supports in self.supports.chunk_by(|a, b| (a.bearer, a.pile) == (b.bearer, b.pile)) {
            nodes[supports[0].pile].pile.bearers += 1.0;
        }
    }

    /// A pile that nothing bears, such as a laden raft as it falls in, is borne by its least dense floater. Returns
    /// whether there was one.
    fn appoint_bearers(&mut self) -> bool {
        for index in 0..self.nodes.len() {
            let (node, name) = (&self.nodes[index], self.piles.set_of(index));
            let pile = self.nodes[name].pile;
            let best = pile.lightest.map_or(0.0, |other| self.nodes[other].specific_volume);
            if !node.is_bearer && pile.bearers == 0.0 && node.specific_volume > best {
                self.nodes[name].pile.lightest = Some(index);
            }
        }
        let mut any = false;
        for name in 0..self.nodes.len() {
            if let Some(lightest) = self.nodes[name].pile.lightest {
                (self.nodes[lightest].is_bearer, any) = (true, true);
            }
        }
        any
    }

    fn find_remoteness(&mut self) {
        self.nodes.iter_mut().for_each(|node| node.remoteness = if node.is_bearer { 0 } else { REACH + 1 });
        for cluster in self.supports.iter().filter_map(|support| support.cluster) {
            self.nodes[cluster].remoteness = 0;
        }
        for _ in 0..REACH {
            for link in &self.links {
                let ends = link.ends.map(|end| self.clusters.set_of(end));
                let [a, b] = ends.map(|end| self.nodes[end].remoteness);
                self.nodes[ends[usize::from(a < b)]].remoteness = a.max(b).min(a.min(b) + 1);
            }
        }
    }

    fn weigh_cargo(&mut self) {
        self.nodes.iter_mut().for_each(|node| node.cluster.inertia = MovingMass::ZERO);
        for index in 0..self.nodes.len() {
            let inertia = self.nodes[index].body.inertia;
            if self.nodes[self.clusters.set_of(index)].remoteness <= REACH {
                self.nodes[self.piles.set_of(index)].pile.mass += inertia.mass;
            }
            self.nodes[self.clusters.set_of(index)].cluster.inertia.add(&inertia, 1.0);
        }
    }

    /// What is attached to one bearer, and the mass that is loose on it.
    fn load_on(&self, supports: &[Support]) -> (MovingMass, f64) {
        let (mut attached, mut mass) = (MovingMass::ZERO, 0.0);
        for supports in supports.chunk_by(|a, b| a.pile == b.pile) {
            let pile = self.nodes[supports[0].pile].pile;
            mass += pile.mass / pile.bearers;
            for cluster in supports.iter().filter_map(|support| support.cluster) {
                attached.add(&self.nodes[cluster].cluster.inertia, pile.bearers.recip());
            }
        }
        // The two sums are in different orders, so what is left of them may be rounding alone.
        let loose_mass = mass - attached.mass;
        (attached, if loose_mass > 1e-12 * mass { loose_mass } else { 0.0 })
    }

    /// After the crowd's step: the number of each attached body, and the force and torque that make it follow its
    /// floater. Hold them on it during the engine's step.
    pub fn shares(&mut self, crowd: &Crowd<D>) -> impl Iterator<Item = (usize, Wrench<D>)> {
        self.nodes.iter_mut().for_each(|node| node.cluster.acceleration = [DVec3::ZERO; 2]);
        for &Support { bearer, pile, cluster } in &self.supports {
            let pushed = self.nodes[bearer].floater.filter(|&floater| is_pushed(crowd, floater));
            let Some(cluster) = cluster else { continue };
            let Some(terms) = pushed.and_then(|floater| crowd.terms(floater)) else { continue };
            let (center, share) =
                (self.nodes[bearer].body.inertia.center, self.nodes[pile].pile.bearers.recip());
            let (linear, angular) = (lift(terms.acceleration), lift(terms.angular_acceleration));
            let Cluster { inertia, acceleration } = &mut self.nodes[cluster].cluster;
            acceleration[0] += (linear + angular.cross(inertia.center - center)) * share;
            acceleration[1] += angular * share;
        }
        // With no supports the clusters may be those of an earlier step.
        let count = if self.supports.is_empty() { 0 } else { self.clusters.len() };
        self.nodes[..count].iter().enumerate().filter_map(|(index, node)| {
            let Cluster { inertia, acceleration: [linear, angular] } =
                self.nodes[self.clusters.set_of(index)].cluster;
            let MovingMass { mass, center, tensor, .. } = node.body.inertia;
            let (force, torque) =
                ((linear + angular.cross(center - inertia.center)) * mass, tensor * angular);
            (force != DVec3::ZERO || torque != DVec3::ZERO)
                .then(|| (index, Wrench { force: lower(force), torque: lower(torque) }))
        })
    }

    /// Call it before [`Self::clear`] for each body of the last step that has since been deleted, so that the water
    /// does not push against that load for one more step.
    pub fn release(&self, body: usize, crowd: &mut Crowd<D>) {
        let is_under = |[pile, _]: &&[usize; 2]| body < self.piles.len() && *pile == self.piles.set_of(body);
        for &[_, index] in self.borne.iter().filter(is_under) {
            let Some(mut floater) = crowd.floater(index) else { continue };
            floater.forget_contacts();
            _ = crowd.set_floater(index, floater);
        }
    }

    /// Writes or reads what it keeps from one step to the next.
    #[doc(hidden)]
    pub fn pass(&mut self, archive: &mut Archive) {
        archive.indices(&mut self.laden);
        archive.indices(&mut self.substepped);
        archive.list(&mut self.borne, [0; 2], |archive, pair| {
            pair.iter_mut().for_each(|index| archive.index(index))
        });
        self.piles.pass(archive);
    }

    /// Whether the crowd's body of this index was given a load by the last [`Self::attach`]. Go on adding such a body
    /// while it sleeps, so that it wakes with its load.
    pub fn is_laden(&self, floater: usize) -> bool {
        self.laden.binary_search(&floater).is_ok()
    }

    /// Whether the crowd's body of this index touches, or is jointed to, something that is not dynamic.
    pub fn is_grounded(&self, floater: usize) -> bool {
        self.grounded.binary_search(&floater).is_ok()
    }
}

/// A sleeping body keeps its terms, but gets no force.
fn is_pushed<D: Dimension>(crowd: &Crowd<D>, floater: usize) -> bool {
    floater < crowd.places() && crowd.total_on(floater) != Wrench::default()
}

fn set_load<D: Dimension>(
    crowd: &mut Crowd<D>,
    floater: usize,
    attached: Option<MassProperties<D>>,
    loose_mass: f64,
) {
    let Some(mut state) = crowd.configuration(floater) else { return };
    if (state.attached, state.loose_mass) != (attached, loose_mass) {
        (state.attached, state.loose_mass) = (attached, loose_mass);
        // Only a load too large for `f64` is refused, and the floater then keeps the one that it had.
        _ = crowd.configure(floater, &state);
    }
    if attached.is_some() {
        _ = crowd.watch(floater, true);
    }
}
