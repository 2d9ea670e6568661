//! The transforms of COLLADA's nodes.

use glam::{DAffine3, DMat3, DMat4, DQuat, DVec3};
use usvg::roxmltree::Node;

use super::element::{name, numbers};
use crate::read::{ReadError, Result, xml::place};

/// From a node's frame to its parent's. The last element that is listed acts first.
pub fn local(node: Node) -> Result<DAffine3> {
    node.children().try_fold(DAffine3::IDENTITY, |product, element| {
        let transform = match name(element) {
            "matrix" => matrix(values(element)?, element)?,
            "translate" => DAffine3::from_translation(values::<3>(element)?.into()),
            "scale" => DAffine3::from_scale(values::<3>(element)?.into()),
            "rotate" => rotation(values(element)?),
            "lookat" => look_at(values(element)?),
            "skew" if values::<7>(element)?[0] != 0.0 => {
                let feature = format!("a `skew` transform ({})", place(element));
                return Err(ReadError::Unsupported { feature, cure: "export its transforms as matrices" });
            }
            _ => return Ok(product),
        };
        Ok(product * transform)
    })
}

pub fn values<const N: usize>(element: Node) -> Result<[f64; N]> {
    let wrong = |_| place(element).malformed(format!("`{}` needs {N} numbers", name(element)));
    numbers(element)?.try_into().map_err(wrong)
}

/// The numbers are listed row by row.
pub fn matrix(rows: [f64; 16], element: Node) -> Result<DAffine3> {
    if rows[12..].iter().zip([0.0, 0.0, 0.0, 1.0]).any(|(found, affine)| (found - affine).abs() > 1e-4) {
        return Err(place(element).malformed("the last row of a matrix must be 0 0 0 1"));
    }
    Ok(DAffine3::from_mat4(DMat4::from_cols_array(&rows).transpose()))
}

/// Exporters write no rotation as four zeros too.
fn rotation([x, y, z, degrees]: [f64; 4]) -> DAffine3 {
    let Some(axis) = DVec3::new(x, y, z).try_normalize() else { return DAffine3::IDENTITY };
    let (sin, cos) = libm::sincos(0.5 * degrees.to_radians());
    DAffine3::from_quat(DQuat::from_vec4((axis * sin).extend(cos)))
}

/// The node stands at the eye, and its −z points at the target.
fn look_at(values: [f64; 9]) -> DAffine3 {
    let [eye, target, up] = [0, 3, 6].map(|first| DVec3::from_slice(&values[first..]));
    let back = (eye - target).normalize();
    let right = up.cross(back).normalize();
    DAffine3::from_mat3_translation(DMat3::from_cols(right, back.cross(right), back), eye)
}
