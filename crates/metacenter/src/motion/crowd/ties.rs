//! The lines of a crowd's bodies. They are solved together before any body takes its step, for a line may join two.

use super::block::Block;
use super::scene::Scene;
use crate::error::Error;
use crate::math::{MOST_LANES, lanes_in};
use crate::motion::advance::{Haul, Scratch, Tethers, Trial, check_fittings, check_place, try_step};
use crate::motion::fittings::{Fittings, Line};
use crate::motion::partition::Partition;

#[derive(Clone, Default)]
pub(super) struct Ties {
    /// The bodies that have a rig, those that have lines, and all that are at an end of one. Each list is in order.
    rigged: Vec<usize>,
    owners: Vec<usize>,
    tied: Vec<usize>,
    /// Of the places in `tied`, and then the bodies there with the name of each one's set before it.
    groups: Partition,
    grouped: Vec<(usize, usize)>,
    tethers: Tethers,
}

fn rigged(blocks: &[Box<Block>]) -> impl Iterator<Item = usize> {
    let bodies = |(index, lanes)| lanes_in(lanes).map(move |lane| index * MOST_LANES + lane);
    blocks.iter().map(|block| block.rigged).enumerate().flat_map(bodies)
}

fn lines_of(blocks: &[Box<Block>], body: usize) -> &[Line] {
    &blocks[body / MOST_LANES].fittings(body % MOST_LANES).lines
}

/// Takes out every line that leads to `gone`, and lists its body and the index that it had there.
pub(super) fn drop_lines_to(gone: usize, blocks: &mut [Box<Block>], dropped: &mut Vec<(usize, usize)>) {
    for (index, block) in blocks.iter_mut().enumerate() {
        for lane in lanes_in(block.rigged) {
            let (Fittings { lines, .. }, mut place) = (&mut block.rig_mut(lane).fittings, 0);
            while let Some(line) = lines.get(place) {
                if line.to_body == Some(gone) {
                    lines.remove(place);
                    dropped.push((index * MOST_LANES + lane, place));
                } else {
                    place += 1;
                }
            }
        }
    }
}

impl Ties {
    /// Gives each body at the end of a line its haul for this step.
    #[inline(never)]
    pub fn haul(&mut self, blocks: &mut [Box<Block>], scene: &Scene, scratch: &mut Scratch) {
        self.find_ends(blocks, scene);
        let Self { owners, tied, groups, grouped, tethers, .. } = self;
        let place = |body: usize| tied.binary_search(&body).ok();
        let pairs = |&owner: &usize| {
            lines_of(blocks, owner)
                .iter()
                .filter_map(move |line| Some([place(owner)?, place(line.to_body?)?]))
        };
        groups.rebuild(tied.len(), owners.iter().flat_map(pairs));
        grouped.clear();
        grouped.extend(tied.iter().enumerate().map(|(place, &body)| (groups.set_of(place), body)));
        grouped.sort_unstable();
        for group in grouped.chunk_by(|a, b| a.0 == b.0) {
            haul_group(group, owners, tethers, blocks, scene, scratch);
        }
    }

    /// A body that is at fault gets its error in its own step, and its lines go slack.
    fn find_ends(&mut self, blocks: &mut [Box<Block>], scene: &Scene) {
        self.tied.clear();
        self.rigged.clear();
        self.rigged.extend(rigged(blocks));
        self.owners.clone_from(&self.rigged);
        self.owners.retain(|&body| {
            let is_sound = |body: usize| blocks[body / MOST_LANES].state(body, scene).check().is_ok();
            let lines = lines_of(blocks, body);
            let fault = (!lines.is_empty()).then(|| check_lines(blocks, body).err()).flatten();
            let is_owner = !lines.is_empty() && fault.is_none() && is_sound(body);
            if is_owner {
                self.tied.push(body);
                self.tied
                    .extend(lines.iter().filter_map(|line| line.to_body).filter(|&other| is_sound(other)));
            }
            let rig = blocks[body / MOST_LANES].rig_mut(body % MOST_LANES);
            (rig.fault, rig.haul, rig.is_tied) = (fault, Haul::default(), false);
            is_owner
        });
        self.tied.sort_unstable();
        self.tied.dedup();
        for &body in self.rigged.iter().filter(|body| self.tied.binary_search(body).is_err()) {
            blocks[body / MOST_LANES].drop_empty_rig(body % MOST_LANES);
        }
    }
}

/// For bodies that lines join to each other, and to no more. They are in order.
fn haul_group(
    group: &[(usize, usize)],
    owners: &[usize],
    tethers: &mut Tethers,
    blocks: &mut [Box<Block>],
    scene: &Scene,
    scratch: &mut Scratch,
) {
    let number = |body: usize| group.binary_search_by_key(&body, |member| member.1).ok();
    let is_fast = |line: &Line| line.to_body.is_none_or(|other| number(other).is_some());
    let members = || group.iter().map(|member| member.1).enumerate();
    let is_owner = |body: usize| owners.binary_search(&body).is_ok();
    tethers.clear();
    members()
        .for_each(|(_, body)| tethers.add_body(&blocks[body / MOST_LANES].state(body, scene), scene.step));
    for (near, owner) in members().filter(|member| is_owner(member.1)) {
        for line in lines_of(blocks, owner).iter().filter(|line| is_fast(line)) {
            tethers.add_line(line, near, line.to_body.and_then(number), scene.world);
        }
    }
    tethers.settle(scene.world, scene.step, &mut |number, haul| {
        let body = group[number].1;
        let (block, lane) = (&mut blocks[body / MOST_LANES], body % MOST_LANES);
        if block.asleep >> lane & 1 == 1 {
            return Trial::Held;
        }
        block.rig_mut(lane).haul = haul;
        // A body in another's hollow is out of the sea and the wind.
        let shelter = (block.sheltered >> lane & 1 == 1).then(|| scene.world.aboard(None));
        let (water, state) = (shelter.as_ref().unwrap_or(scene.world), block.state(body, scene));
        block
            .single(lane)
            .and_then(|core| try_step(core, &state, water, scene.step, scratch).ok())
            .unwrap_or(Trial::Failed)
    });
    let mut answers = tethers.answers();
    for (number, body) in members() {
        let rig = blocks[body / MOST_LANES].rig_mut(body % MOST_LANES);
        (rig.haul, rig.is_tied) = (tethers.haul(number), true);
        for line in rig.fittings.lines.iter_mut().filter(|_| is_owner(body)) {
            line.remember(if is_fast(line) { answers.next() } else { None }.unwrap_or_default());
        }
    }
}

pub(super) fn check_lines(blocks: &[Box<Block>], body: usize) -> Result<(), Error> {
    let hull = |body: usize| blocks.get(body / MOST_LANES)?.hulls[body % MOST_LANES].as_deref();
    let fittings = blocks[body / MOST_LANES].fittings(body % MOST_LANES);
    hull(body).map_or(Ok(()), |hull| check_fittings(fittings, hull))?;
    for (line, other) in fittings.lines.iter().filter_map(|line| Some((line, line.to_body?))) {
        let reason = "a line's to_body must be another body of the same crowd";
        let other = hull(other).filter(|_| other != body).ok_or(Error::Inconsistent { reason })?;
        check_place(
            "the distance of a line's other end from its to_body, in lengths of that body,",
            line.to,
            other,
        )?;
    }
    Ok(())
}
