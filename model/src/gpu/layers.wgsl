// Every layer of the network in one kernel. A workgroup carries one row (a token, or a beam's
// step) through a list of operations, and keeps its vectors in workgroup memory between them.
// Sizes and addresses count quads, which are four floats. The constants come from `shaders.rs`.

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
    sequence: u32,
    length: u32,
    @align(16) ops: array<Op, MAX_OPS>,
}

@group(0) @binding(5) var<uniform> stage: Stage;

var<workgroup> registers: array<vec4f, REGISTERS>;
// Where threads share a sum, each leaves its part here.
var<workgroup> parts: array<vec4f, PARTS>;
var<workgroup> pairs: array<vec2f, PARTS>;

const HEAD = WIDTH / HEADS;
const NORM_PARTS = min(8u, THREADS);
const EPSILON = 1e-5;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let record = inputs[STARTS + stage.sequence] + group.x * RECORD;
    for (var index = 0u; index < stage.length; index++) {
        let op = stage.ops[index];
        switch op.kind {
            case FETCH, RECALL: { look_up(op, record, thread); }
            case STORE: { store(op, record, thread); }
            case NORM: { normalise(op, thread); }
            case LINEAR: { multiply(op, thread); }
            case ATTEND: { attend(op, record, group.x * SCRATCH_ROW, thread); }
            default: { gate(op, thread); }
        }
        workgroupBarrier();
    }
}

// Rows of a table, side by side.
fn look_up(op: Op, record: u32, thread: u32) {
    for (var quad = thread; quad < op.count * op.size; quad += THREADS) {
        let at = op.address + inputs[record + op.field + quad / op.size] * op.size + quad % op.size;
        var value: vec4f;
        if op.kind == FETCH { value = weights[at]; } else { value = arena[at]; }
        if op.mode == ADD { value += registers[op.dst + quad]; }
        registers[op.dst + quad] = value;
    }
}

fn store(op: Op, record: u32, thread: u32) {
    let at = op.address + inputs[record + op.field] * op.size;
    for (var quad = thread; quad < op.size; quad += THREADS) {
        arena[at + quad] = registers[op.src + quad];
    }
    // The next operation may read it back: a step attends over itself too.
    storageBarrier();
}

fn normalise(op: Op, thread: u32) {
    if thread < NORM_PARTS {
        var sums = vec2f();
        for (var quad = thread; quad < WIDTH; quad += NORM_PARTS) {
            let x = registers[op.src + quad];
            sums += vec2f(dot(x, vec4f(1.0)), dot(x, x));
        }
        pairs[thread] = sums;
    }
    workgroupBarrier();
    var moments = vec2f();
    for (var part = 0u; part < NORM_PARTS; part++) {
        moments += pairs[part];
    }
    moments /= f32(4u * WIDTH);
    let scale = inverseSqrt(max(moments.y - moments.x * moments.x, 0.0) + EPSILON);
    for (var quad = thread; quad < WIDTH; quad += THREADS) {
        let x = (registers[op.src + quad] - moments.x) * scale;
        registers[op.dst + quad] = x * weights[op.address + quad] + weights[op.address + WIDTH + quad];
    }
}

// A vector times a matrix. Neighbouring threads read neighbouring weights, and when there are more
// threads than outputs, they share the inputs out in slices.
fn multiply(op: Op, thread: u32) {
    let slices = clamp(THREADS / op.count, 1u, op.size);
    for (var item = thread; item < slices * op.count; item += THREADS) {
        let column = op.address + item % op.count;
        var sum = vec4f();
        for (var quad = item / op.count; quad < op.size; quad += slices) {
            sum += product(registers[op.src + quad], column + 4u * quad * op.count, op.count);
        }
        if slices == 1u { finish(op, item, sum); } else { parts[item] = sum; }
    }
    if slices > 1u {
        workgroupBarrier();
        if thread < op.count {
            var sum = vec4f();
            for (var slice = 0u; slice < slices; slice++) {
                sum += parts[slice * op.count + thread];
            }
            finish(op, thread, sum);
        }
    }
}

fn finish(op: Op, quad: u32, sum: vec4f) {
    var value = sum;
    if op.mode == ADD { value += registers[op.dst + quad]; }
    if op.mode == GELU { value = gelu(value); }
    registers[op.dst + quad] = value;
}

// With the error function of Abramowitz and Stegun (7.1.26), which is good to 1.5e-7.
fn gelu(x: vec4f) -> vec4f {
    let z = min(abs(x) * 0.70710678, vec4f(8.0));
    let t = 1.0 / (1.0 + 0.3275911 * z);
    let series = 0.254829592 + t * (-0.284496736 + t * (1.421413741 + t * (-1.453152027 + t * 1.061405429)));
    return 0.5 * (x + abs(x) * (1.0 - t * series * exp(-z * z)));
}

// Where a position's keys are; its values follow. A beam finds its past through its ancestry.
fn keys_at(op: Op, ancestry: u32, position: u32) -> u32 {
    var slot = position;
    if op.field == STEPS { slot = inputs[ancestry + position]; }
    return op.address + slot * 2u * WIDTH;
}

// Replaces a query, which is already scaled, with what it reads.
fn attend(op: Op, record: u32, scores: u32, thread: u32) {
    let positions = inputs[LENGTHS + op.field];
    let ancestry = inputs[record + ANCESTRY];
    for (var item = thread; item < positions * HEADS; item += THREADS) {
        let head = item % HEADS * HEAD;
        let keys = keys_at(op, ancestry, item / HEADS);
        var score = 0.0;
        for (var quad = head; quad < head + HEAD; quad++) {
            score += dot(registers[op.src + quad], arena[keys + quad]);
        }
        scratch[scores + item] = score;
    }
    storageBarrier();

    // Each slice of the positions has a running softmax of its own: a highest score and a total.
    let slices = clamp(THREADS / WIDTH, 1u, positions);
    for (var item = thread; item < slices * WIDTH; item += THREADS) {
        let quad = item % WIDTH;
        var read = vec4f();
        var softmax = vec2f(LOWEST, 0.0);
        for (var position = item / WIDTH; position < positions; position += slices) {
            let shares = merge(&softmax, vec2f(scratch[scores + position * HEADS + quad / HEAD], 1.0));
            read = read * shares.x + arena[keys_at(op, ancestry, position) + WIDTH + quad] * shares.y;
        }
        parts[item] = read;
        pairs[item] = softmax;
    }
    workgroupBarrier();
    for (var quad = thread; quad < WIDTH; quad += THREADS) {
        var read = vec4f();
        var softmax = vec2f(LOWEST, 0.0);
        for (var item = quad; item < slices * WIDTH; item += WIDTH) {
            let shares = merge(&softmax, pairs[item]);
            read = read * shares.x + parts[item] * shares.y;
        }
        registers[op.src + quad] = read / softmax.y;
    }
    // The next attention overwrites the scores.
    storageBarrier();
}

// The source holds a query, which is already scaled, a key, a value, and the side's key and value.
fn gate(op: Op, thread: u32) {
    for (var quad = thread; quad < WIDTH; quad += THREADS) {
        let head = op.src + quad / HEAD * HEAD;
        var score = 0.0;
        for (var at = head; at < head + HEAD; at++) {
            score += dot(registers[at], registers[at + WIDTH] - registers[at + 3u * WIDTH]);
        }
        let share = 1.0 / (1.0 + exp(-clamp(score, -FAINT, FAINT)));
        let side = registers[op.src + 4u * WIDTH + quad];
        registers[op.dst + quad] = side + (registers[op.src + 2u * WIDTH + quad] - side) * share;
    }
}
