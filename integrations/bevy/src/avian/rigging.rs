//! Copies the fittings' components to the crowd before a step, and their forces back after it.

use super::buoyancy::{Buoyancy, Mount};
use super::floats::Floats;
use super::state::Bodies;
use crate::{Ballast, Foil, Leak, Line, Thruster, TiedTo, WaterEvent};
use bevy::ecs::query::QueryData;
use bevy::prelude::*;

type Kinds<'a> = (Ref<'a, Thruster>, Ref<'a, Foil>, Ref<'a, Line>, Ref<'a, Leak>, Ref<'a, Ballast>);

#[derive(QueryData)]
pub struct Fitted {
    entity: Entity,
    kinds: AnyOf<Kinds<'static>>,
    tied_to: Option<Ref<'static, TiedTo>>,
}

pub fn hand_in(
    mut buoyancy: ResMut<Buoyancy>,
    fitted: Query<Fitted>,
    floating: Bodies<&Floats>,
    parents: Query<&ChildOf>,
    mut events: MessageWriter<WaterEvent>,
    mut commands: Commands,
) {
    let (earlier, mut mounts) = (std::mem::take(&mut buoyancy.mounts), Vec::new());
    for FittedItem { entity, kinds: (thruster, foil, line, leak, ballast), tied_to } in &fitted {
        let body =
            [entity].into_iter().chain(parents.iter_ancestors(entity)).find(|&it| floating.contains(it));
        let Some((body, &place)) = body.and_then(|body| Some((body, buoyancy.places.get(&body)?))) else {
            continue;
        };
        let other = tied_to.filter(|_| line.is_some()).map(|tied| tied.0);
        if other.is_some_and(|other| !floating.contains(other)) {
            commands.entity(entity).try_remove::<(Line, TiedTo)>();
            events.write(WaterEvent::LineDropped { body, line: entity });
        }
        // The other body may still be waiting for its shape.
        let to_body = other.and_then(|other| buoyancy.places.get(&other).copied());
        let has_line = line.is_some() && other.is_some() == to_body.is_some();
        let kinds = [thruster.is_some(), foil.is_some(), has_line, leak.is_some(), ballast.is_some()];
        mounts.push(Mount { place, entity, kinds, to_body });
        if is_changed(thruster)
            || is_changed(foil)
            || is_changed(line)
            || is_changed(leak)
            || is_changed(ballast)
        {
            buoyancy.wake(place);
        }
    }
    // The order of a query follows the layout of memory, and a sum of forces must not.
    mounts.sort_unstable();
    for mount in earlier.iter().chain(&mounts) {
        if earlier.binary_search(mount).is_err() || mounts.binary_search(mount).is_err() {
            buoyancy.wake(mount.place);
        }
        if let Some(all) = buoyancy.crowd.fittings_mut(mount.place) {
            all.thrusters.clear();
            all.foils.clear();
            all.lines.clear();
            all.leaks.clear();
            all.ballast.clear();
        }
    }
    for mount in &mounts {
        let Some((all, it)) = buoyancy.crowd.fittings_mut(mount.place).zip(fitted.get(mount.entity).ok())
        else {
            continue;
        };
        let (thruster, foil, line, leak, ballast) = it.kinds;
        all.thrusters.extend(thruster.map(|it| it.0));
        all.foils.extend(foil.map(|it| it.0));
        all.lines.extend(line.filter(|_| mount.kinds[2]).map(|it| {
            let mut line = it.0;
            line.to_body = mount.to_body;
            line
        }));
        all.leaks.extend(leak.map(|it| it.0));
        all.ballast.extend(ballast.map(|it| it.0));
    }
    buoyancy.mounts = mounts;
}

fn is_changed<T>(fitting: Option<Ref<T>>) -> bool {
    fitting.is_some_and(|it| it.is_changed())
}

/// It does not count as a change, which would keep the body awake.
pub fn read_back(buoyancy: Res<Buoyancy>, mut fitted: Query<AnyOf<(&mut Thruster, &mut Foil, &mut Line)>>) {
    for mounts in buoyancy.mounts.chunk_by(|a, b| a.place == b.place) {
        let Some(all) = buoyancy.crowd.fittings(mounts[0].place) else { continue };
        let (mut thrusters, mut foils, mut lines) =
            (all.thrusters.iter(), all.foils.iter(), all.lines.iter());
        for mount in mounts {
            let Ok((thruster, foil, line)) = fitted.get_mut(mount.entity) else { continue };
            copy(thruster, || thrusters.next().copied().map(Thruster));
            copy(foil, || foils.next().copied().map(Foil));
            copy(line.filter(|_| mount.kinds[2]), || lines.next().copied().map(Line));
        }
    }
}

fn copy<T>(component: Option<Mut<T>>, next: impl FnOnce() -> Option<T>) {
    if let Some((mut component, stepped)) = component.and_then(|it| Some((it, next()?))) {
        *component.bypass_change_detection() = stepped;
    }
}
