// What the kernels that run the network share. Sizes and addresses count quads, which are four
// floats. The constants come from `shaders.rs` and `records.rs`.

struct Op {
    kind: u32,
    mode: u32,
    // Registers.
    src: u32,
    dst: u32,
    // The quads of the input, or of a table's row.
    size: u32,
    // The quads of a product, or the rows to look up.
    count: u32,
    // In the weights, or in the arena.
    address: u32,
    // The row's field that picks from a table; for attention, the sequence attended over.
    field: u32,
}

struct Stage {
    // The address of its sequence's records.
    rows: u32,
    length: u32,
    @align(16) ops: array<Op, MAX_OPS>,
}

// Read-only here, which is what lets a whole workgroup skip its barriers for an idle row.
@group(0) @binding(0) var<storage, read> records: array<u32>;
@group(0) @binding(3) var<storage, read> weights: array<vec4f>;
// Each row's registers, and then the caches.
@group(0) @binding(4) var<storage, read_write> arena: array<vec4f>;
@group(0) @binding(5) var<storage, read_write> scratch: array<f32>;
@group(0) @binding(6) var<uniform> stage: Stage;

// Finite, as an infinite literal breaks some shaders.
const LOWEST = -1e30;
// A score this far below another counts for nothing, and `exp` stays in its range.
const FAINT = 60.0;

// Whether its search has ended or paused, or has fewer beams.
fn is_idle(row: u32) -> bool {
    return records[row + ROW_RANK] >= records[records[row + ROW_SEARCH] + SEARCH_RUNNING];
}

// Four of a matrix's rows, for four of its outputs.
fn patch_of(op: Op, input: u32, output: u32) -> mat4x4f {
    let at = op.address + output + 4u * input * op.count;
    return mat4x4f(
        weights[at], weights[at + op.count], weights[at + 2u * op.count], weights[at + 3u * op.count],
    );
}

// Puts one quad of a product in the arena.
fn finish(op: Op, at: u32, sum: vec4f) {
    var value = sum;
    if op.mode == ADD { value += arena[at]; }
    if op.mode == GELU { value = gelu(value); }
    arena[at] = value;
}

// With the error function of Abramowitz and Stegun (7.1.26), which is good to 1.5e-7.
fn gelu(x: vec4f) -> vec4f {
    let z = min(abs(x) * 0.70710678, vec4f(8.0));
    let t = 1.0 / (1.0 + 0.3275911 * z);
    let series = 0.254829592 + t * (-0.284496736 + t * (1.421413741 + t * (-1.453152027 + t * 1.061405429)));
    return 0.5 * (x + abs(x) * (1.0 - t * series * exp(-z * z)));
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
