use crate::math::linear::{congruent, outer};
use glam::{DMat3, DVec3};

/// The half-space `up · x < level`, where `up` is a unit vector. A point on the plane is dry.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Below {
    pub up: DVec3,
    pub level: f64,
}

impl Below {
    #[inline]
    pub fn depth(&self, point: DVec3) -> f64 {
        self.level - self.up.dot(point)
    }

    /// The same half-space in coordinates whose origin is at `origin`.
    #[inline]
    pub fn about(&self, origin: DVec3) -> Self {
        Self { up: self.up, level: self.depth(origin) }
    }
}

/// What lies below a plane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cut {
    pub volume: f64,
    /// ∫ x dV.
    pub moment: DVec3,
    pub wetted_area: f64,
    pub waterplane: Waterplane,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Waterplane {
    pub area: f64,
    pub centroid: DVec3,
    /// ∫ r rᵀ dA about the centroid.
    pub spread: DMat3,
}

impl Cut {
    pub const DRY: Self =
        Self { volume: 0.0, moment: DVec3::ZERO, wetted_area: 0.0, waterplane: Waterplane::NONE };

    #[inline]
    pub fn add(&mut self, other: &Self) {
        self.volume += other.volume;
        self.moment += other.moment;
        self.wetted_area += other.wetted_area;
        self.waterplane.add(&other.waterplane);
    }

    /// Takes away this share of a cut that lies within this one.
    pub fn remove(&mut self, other: &Self, share: f64) {
        self.volume -= other.volume * share;
        self.moment -= other.moment * share;
        self.waterplane.remove(&other.waterplane, share);
    }

    /// Makes up the last of a volume with a thin slab at the waterplane, in a solid of this size.
    pub fn topped_up(mut self, mut below: Below, volume: f64, size: f64) -> (Below, Self) {
        if self.waterplane.area > 0.0 {
            let lacking = volume - self.volume;
            let rise = (lacking / self.waterplane.area).clamp(-0.05 * size, 0.05 * size);
            self.moment += (self.waterplane.centroid + below.up * (0.5 * rise)) * lacking;
            self.volume = volume;
            self.waterplane.centroid += below.up * rise;
            below.level += rise;
        }
        (below, self)
    }

    #[inline]
    pub fn moved(mut self, offset: DVec3) -> Self {
        self.moment += offset * self.volume;
        self.waterplane.centroid += offset;
        self
    }

    /// The image under `map`, which scales volumes and the waterplane's area as given.
    #[inline]
    pub fn mapped(&self, map: DMat3, volume_scale: f64, area_scale: f64) -> Self {
        Self {
            volume: self.volume * volume_scale,
            moment: map * self.moment * volume_scale,
            wetted_area: self.wetted_area,
            waterplane: Waterplane {
                area: self.waterplane.area * area_scale,
                centroid: map * self.waterplane.centroid,
                spread: congruent(map, self.waterplane.spread) * area_scale,
            },
        }
    }
}

impl Waterplane {
    pub const NONE: Self = Self { area: 0.0, centroid: DVec3::ZERO, spread: DMat3::ZERO };

    /// From the moments ∫1, ∫u, ∫v, ∫u², ∫uv, ∫v² of the points `origin + u·along + v·across`.
    #[inline]
    pub fn from_moments(origin: DVec3, along: DVec3, across: DVec3, moments: [f64; 6]) -> Self {
        let [area, u, v, uu, uv, vv] = moments;
        if area <= 0.0 {
            return Self::NONE;
        }
        let (mean_u, mean_v) = (u / area, v / area);
        let (uu, uv, vv) = ((uu - u * mean_u).max(0.0), uv - u * mean_v, (vv - v * mean_v).max(0.0));
        Self {
            area,
            centroid: origin + along * mean_u + across * mean_v,
            spread: outer(along * uu + across * uv, along) + outer(along * uv + across * vv, across),
        }
    }

    #[inline]
    pub fn add(&mut self, other: &Self) {
        if self.area == 0.0 {
            *self = *other;
        } else if other.area > 0.0 {
            let share = other.area / (self.area + other.area);
            let apart = other.centroid - self.centroid;
            self.spread += other.spread + outer(apart, apart) * (self.area * share);
            self.centroid += apart * share;
            self.area += other.area;
        }
    }

    fn remove(&mut self, other: &Self, share: f64) {
        let (lost, apart) = (other.area * share, other.centroid - self.centroid);
        let left = self.area - lost;
        if left <= 1e-12 * self.area {
            *self = Self::NONE;
        } else {
            self.spread -= other.spread * share + outer(apart, apart) * (self.area * lost / left);
            (self.centroid, self.area) = (self.centroid - apart * (lost / left), left);
        }
    }
}
