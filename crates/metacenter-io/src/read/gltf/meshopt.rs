//! Buffer views with `KHR_meshopt_compression`, or the `EXT_` extension that it extends.

use meshoptimizer_rs::{Limits, Workspace, codec};

use super::document::Meshopt;
use crate::read::{Place, Result, limits};

pub fn decode(json: &Meshopt, source: &[u8], place: Place) -> Result<Vec<u8>> {
    // The library's own helper for buffer views lacks version 1 of the vertex codec, and the colour filter.
    let decode = match json.mode.as_str() {
        "ATTRIBUTES" => codec::decode_vertex_buffer,
        "TRIANGLES" => codec::decode_index_buffer,
        "INDICES" => codec::decode_index_sequence,
        other => return Err(place.unexpected("a meshopt mode", other)),
    };
    let filter = match json.filter.as_deref().unwrap_or("NONE") {
        "NONE" => |_: &mut [u8], _, _, _: &mut Workspace| Ok(()),
        "OCTAHEDRAL" => codec::decode_filter_oct,
        "QUATERNION" => codec::decode_filter_quat,
        "EXPONENTIAL" => codec::decode_filter_exp,
        "COLOR" => codec::decode_filter_color,
        other => return Err(place.unexpected("a meshopt filter", other)),
    };
    let workspace = &mut Workspace::new(Limits { max_bytes: limits::BYTES.most, ..Limits::default() });
    let (count, stride) = (json.count, json.byte_stride);
    decode(count, stride, source, workspace)
        .and_then(|mut bytes| filter(&mut bytes, count, stride, workspace).map(|()| bytes))
        .map_err(|error| place.malformed(format!("its meshopt data is damaged: {error}")))
}
