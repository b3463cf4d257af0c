// What both kernels share.

@group(0) @binding(0) var<storage, read> weights: array<vec4f>;
// A header, a record for each row, and the lists that the records point to: see `inputs.rs`.
@group(0) @binding(1) var<storage, read> inputs: array<u32>;
// The encoders' results and the beams' caches.
@group(0) @binding(2) var<storage, read_write> arena: array<vec4f>;
// SCRATCH_ROW scores for each row.
@group(0) @binding(3) var<storage, read_write> scratch: array<f32>;
@group(0) @binding(4) var<storage, read_write> results: array<vec2u>;

// Finite, as an infinite literal breaks some shaders.
const LOWEST = -1e30;
// A score this far below another counts for nothing, and `exp` stays in its range.
const FAINT = 60.0;

// Four inputs times their rows of a matrix, for four outputs.
fn product(x: vec4f, at: u32, stride: u32) -> vec4f {
    return x.x * weights[at] + x.y * weights[at + stride] + x.z * weights[at + 2u * stride]
        + x.w * weights[at + 3u * stride];
}

// Adds one running softmax, a highest score and a total, to another. Returns the factors that
// bring each to their new common scale.
fn merge(softmax: ptr<function, vec2f>, other: vec2f) -> vec2f {
    let own = *softmax;
    let fade = exp(-min(abs(own.x - other.x), FAINT));
    let shares = select(vec2f(1.0, fade), vec2f(fade, 1.0), other.x > own.x);
    *softmax = vec2f(max(own.x, other.x), own.y * shares.x + other.y * shares.y);
    return shares;
}
