//! Primitives with `KHR_draco_mesh_compression`.

use draco_core::{DataType, DecodeLimits, DecoderBuffer, Mesh, MeshDecoder, PointIndex};

use super::accessor::{Accessor, Accessors};
use super::document::Draco;
use crate::read::{Place, ReadError, Result, limits, scalar::Scalar};

pub struct Decoded<'a> {
    json: &'a Draco,
    mesh: Mesh,
}

impl<'a> Decoded<'a> {
    /// `corners` is how many the primitive declares, which bounds the memory that damaged data can ask for.
    pub fn new(
        json: &'a Draco,
        corners: Option<usize>,
        accessors: &mut Accessors,
        place: &Place,
    ) -> Result<Self> {
        let bytes = accessors.buffers.view(json.buffer_view, place)?;
        // Room for exporters whose counts are from before a last change to the mesh.
        let faces = corners.unwrap_or(usize::MAX).saturating_add(1000).min(limits::TRIANGLES.most) as u64;
        // glTF allows no vertex more than 252 bytes in one buffer view.
        let most_bytes = (3 * 252 * faces).min(limits::BYTES.most as u64);
        let most = DecodeLimits::default().with_max_faces(faces).with_max_decoded_bytes(most_bytes);
        let mut mesh = Mesh::new();
        MeshDecoder::new()
            .decode(&mut DecoderBuffer::new(bytes.get()).with_limits(most), &mut mesh)
            .map_err(|error| damaged(place, error))?;
        accessors.buffers.count_bytes(limits::VERTICES.check(mesh.num_points())?.saturating_mul(12))?;
        Ok(Self { json, mesh })
    }

    pub fn indices(&self) -> Accessor<'static> {
        let bytes = self.mesh.faces().iter().flatten().flat_map(|point| point.0.to_le_bytes());
        Accessor::packed(bytes.collect(), Scalar::U32, 1, false)
    }

    /// `None` if the attribute is not among those compressed.
    pub fn attribute(
        &self,
        name: &str,
        width: usize,
        normalized: bool,
        place: &Place,
    ) -> Result<Option<Accessor<'static>>> {
        let Some(&id) = self.json.attributes.get(name) else { return Ok(None) };
        let lacking = || damaged(place, format!("it has no {name} of {width} numbers for each vertex"));
        let attribute = self.mesh.attribute_by_unique_id(id);
        let attribute =
            attribute.filter(|found| usize::from(found.num_components()) == width).ok_or_else(lacking)?;
        let scalar = match attribute.data_type() {
            DataType::Int8 => Scalar::I8,
            DataType::Uint8 => Scalar::U8,
            DataType::Int16 => Scalar::I16,
            DataType::Uint16 => Scalar::U16,
            DataType::Int32 => Scalar::I32,
            DataType::Uint32 => Scalar::U32,
            DataType::Float32 => Scalar::F32,
            _ => return Err(lacking()),
        };
        let mut bytes = Vec::new();
        for point in 0..self.mesh.num_points() as u32 {
            let row = attribute.mapped_index(PointIndex(point)).0 as usize;
            let rest = attribute.buffer().data().get(row.saturating_mul(attribute.byte_stride() as usize)..);
            bytes.extend_from_slice(
                rest.and_then(|rest| rest.get(..width * scalar.size())).ok_or_else(lacking)?,
            );
        }
        Ok(Some(Accessor::packed(bytes, scalar, width, normalized)))
    }
}

fn damaged(place: &Place, cause: impl std::fmt::Display) -> ReadError {
    place.clone().malformed(format!("its Draco data is damaged: {cause}"))
}
