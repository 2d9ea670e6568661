//! The checked steps by which every reader fills a mesh.

use super::{Place, ReadError, Result, limits, warp::Warp};
use crate::TriangleMesh;
use crate::polygon;

impl TriangleMesh {
    pub(super) fn push_vertex(&mut self, vertex: [f64; 3], place: impl FnOnce() -> Place) -> Result<u32> {
        if !vertex.iter().all(|x| x.abs() <= crate::read::error::COORDINATE) {
            return Err(ReadError::NotFinite { place: place() });
        }
        let count = limits::VERTICES.check(self.vertices.len() + 1)?;
        self.vertices.push(vertex);
        Ok(count as u32 - 1)
    }

    /// The corners must be in range. Fewer than three make a point or a line, which is left out.
    pub(super) fn push_face(&mut self, corners: &[u32]) -> Result<()> {
        limits::TRIANGLES.check(self.triangles.len() + corners.len().saturating_sub(2))?;
        match *corners {
            [] | [_] | [_, _] => {}
            [a, b, c] => self.triangles.push([a, b, c]),
            _ => {
                limits::CORNERS.check(corners.len())?;
                polygon::triangulate(&self.vertices, corners, &mut self.triangles);
            }
        }
        Ok(())
    }

    /// A face that may not be flat, which is then noted in `warp`.
    pub(super) fn push_polygon(&mut self, corners: &[u32], warp: &mut Warp) -> Result<()> {
        let first = self.triangles.len();
        self.push_face(corners)?;
        if corners.len() > 3 {
            warp.add(&self.vertices, corners, &self.triangles[first..]);
        }
        Ok(())
    }

    /// The corners must be in range.
    pub(super) fn push_fan(&mut self, corners: &[u32]) -> Result<()> {
        corners.windows(2).skip(1).try_for_each(|edge| self.push_face(&[corners[0], edge[0], edge[1]]))
    }

    /// The corners must be in range.
    pub(super) fn push_strip(&mut self, corners: &[u32]) -> Result<()> {
        let mut triples = corners.windows(3).enumerate();
        triples.try_for_each(|(i, c)| self.push_face(&[c[0], c[1 + i % 2], c[2 - i % 2]]))
    }
}

/// An index counted from 0, checked against the number of vertices.
pub fn vertex_index(index: i64, count: usize, place: impl FnOnce() -> Place) -> Result<u32> {
    let in_range = u32::try_from(index).ok().filter(|&index| (index as usize) < count);
    in_range.ok_or_else(|| place().out_of_range("vertex", index, count))
}
