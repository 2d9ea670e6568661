// A particle whose mean place is a lies at a − Σ q·A·d·sin φ, at the height Σ A·cos φ, as it does in the physics.

#import bevy_pbr::{
    forward_io::{FragmentOutput, Vertex, VertexOutput},
    mesh_functions,
    pbr_fragment::pbr_input_from_standard_material,
    pbr_functions::{alpha_discard, apply_pbr_lighting, main_pass_post_lighting_processing},
    view_transformations::position_world_to_clip,
}

const TURN: f32 = 6.28318531;

// `Waves` in material.rs says what these hold.
struct Waves {
    waves: array<vec4<f32>, 256>,
    swings: array<vec4<f32>, 256>,
    water: vec4<f32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(100) var<uniform> sea: Waves;

fn phase_of(wave: vec4<f32>, place: vec2<f32>) -> f32 {
    return TURN * (fract(dot(wave.xy, place) + wave.z + 0.5) - 0.5);
}

fn offset(place: vec2<f32>) -> vec3<f32> {
    var sum = vec3(0.0);
    for (var index = 0; index < i32(sea.water.y); index++) {
        let wave = sea.waves[index];
        let swing = sea.swings[index].xy;
        let phase = phase_of(wave, place);
        sum += vec3(-swing.x * sin(phase), wave.w * cos(phase), -swing.y * sin(phase));
    }
    return sum;
}

// A wave shorter than a few times the blur would only sparkle, so it is left out of the shading.
fn surface_normal(place: vec2<f32>, blur: f32) -> vec3<f32> {
    var along_x = vec3(1.0, 0.0, 0.0);
    var along_z = vec3(0.0, 0.0, 1.0);
    for (var index = 0; index < i32(sea.water.y); index++) {
        let wave = sea.waves[index];
        let swing = sea.swings[index].xy;
        let phase = phase_of(wave, place);
        let shown = 1.0 - smoothstep(0.05, 0.4, blur * length(wave.xy));
        let change = -TURN * shown * vec3(swing.x * cos(phase), wave.w * sin(phase), swing.y * cos(phase));
        along_x += change * wave.x;
        along_z += change * wave.y;
    }
    return normalize(cross(along_z, along_x));
}

@vertex
fn vertex(vertex: Vertex) -> VertexOutput {
    let world_from_local = mesh_functions::get_world_from_local(vertex.instance_index);
    let place = mesh_functions::mesh_position_local_to_world(world_from_local, vec4(vertex.position, 1.0)).xz;
    var out: VertexOutput;
    out.world_position = vec4(vec3(place.x, sea.water.x, place.y) + offset(place), 1.0);
    out.position = position_world_to_clip(out.world_position.xyz);
    // The normal is found for each pixel, so its slot carries the mean place there.
    out.world_normal = vec3(place, 0.0);
#ifdef VERTEX_UVS_A
    out.uv = vertex.uv;
#endif
#ifdef VERTEX_UVS_B
    out.uv_b = vertex.uv_b;
#endif
#ifdef VERTEX_TANGENTS
    out.world_tangent =
        mesh_functions::mesh_tangent_local_to_world(world_from_local, vertex.tangent, vertex.instance_index);
#endif
#ifdef VERTEX_COLORS
    out.color = vertex.color;
#endif
#ifdef VERTEX_OUTPUT_INSTANCE_INDEX
    out.instance_index = vertex.instance_index;
#endif
    return out;
}

@fragment
fn fragment(given: VertexOutput, @builtin(front_facing) is_front: bool) -> FragmentOutput {
    var in = given;
    in.world_normal = surface_normal(given.world_normal.xy, length(fwidth(given.world_normal.xy)));
    var surface = pbr_input_from_standard_material(in, is_front);
    surface.material.base_color = alpha_discard(surface.material, surface.material.base_color);
    var out: FragmentOutput;
    out.color = main_pass_post_lighting_processing(surface, apply_pbr_lighting(surface));
    return out;
}
