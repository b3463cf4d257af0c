// A workgroup carries one row (a token, or a beam's step) through a list of operations. One short
// kernel thus serves every layer, and compiles quickly.

// Where threads share a sum, each leaves its part here.
var<workgroup> parts: array<vec4f, PARTS>;
var<workgroup> pairs: array<vec2f, PARTS>;

const HEAD = WIDTH / HEADS;
const NORM_PARTS = min(8u, THREADS);
const EPSILON = 1e-5;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let row = stage.rows + group.x * ROW_WORDS;
    if is_idle(row) { return; }
    for (var index = 0u; index < stage.length; index++) {
        var op = stage.ops[index];
        op.src += group.x * REGISTERS;
        op.dst += group.x * REGISTERS;
        switch op.kind {
            case FETCH, RECALL: { look_up(op, row, thread); }
            case STORE: { store(op, row, thread); }
            case NORM: { normalise(op, thread); }
            case LINEAR: { multiply(op, thread); }
            case ATTEND: { attend(op, row, group.x * HEADS * MAX_LENGTH, thread); }
            default: { gate(op, thread); }
        }
        storageBarrier();
        workgroupBarrier();
    }
}

// Rows of a table, side by side.
fn look_up(op: Op, row: u32, thread: u32) {
    for (var quad = thread; quad < op.count * op.size; quad += THREADS) {
        let at = op.address + records[row + op.field + quad / op.size] * op.size + quad % op.size;
        var value: vec4f;
        if op.kind == FETCH { value = weights[at]; } else { value = arena[at]; }
        if op.mode == ADD { value += arena[op.dst + quad]; }
        arena[op.dst + quad] = value;
    }
}

fn store(op: Op, row: u32, thread: u32) {
    let at = op.address + records[row + op.field] * op.size;
    for (var quad = thread; quad < op.size; quad += THREADS) {
        arena[at + quad] = arena[op.src + quad];
    }
}

fn normalise(op: Op, thread: u32) {
    if thread < NORM_PARTS {
        var sums = vec2f();
        for (var quad = thread; quad < WIDTH; quad += NORM_PARTS) {
            let x = arena[op.src + quad];
            sums += vec2f(dot(x, vec4f(1.0)), dot(x, x));
        }
        pairs[thread] = sums;
    }
    workgroupBarrier();
    // The result may replace the source.
    storageBarrier();
    var moments = vec2f();
    for (var part = 0u; part < NORM_PARTS; part++) {
        moments += pairs[part];
    }
    moments /= f32(4u * WIDTH);
    let scale = inverseSqrt(max(moments.y - moments.x * moments.x, 0.0) + EPSILON);
    for (var quad = thread; quad < WIDTH; quad += THREADS) {
        let x = (arena[op.src + quad] - moments.x) * scale;
        arena[op.dst + quad] = x * weights[op.address + quad] + weights[op.address + WIDTH + quad];
    }
}

// A vector times a matrix. Neighbouring threads read neighbouring weights, and when there are more
// threads than outputs, they share the inputs out in slices.
fn multiply(op: Op, thread: u32) {
    let slices = clamp(THREADS / op.count, 1u, op.size);
    for (var item = thread; item < slices * op.count; item += THREADS) {
        var sum = vec4f();
        for (var quad = item / op.count; quad < op.size; quad += slices) {
            sum += patch_of(op, quad, item % op.count) * arena[op.src + quad];
        }
        if slices == 1u { finish(op, op.dst + item, sum); } else { parts[item] = sum; }
    }
    if slices > 1u {
        workgroupBarrier();
        if thread < op.count {
            var sum = vec4f();
            for (var slice = 0u; slice < slices; slice++) {
                sum += parts[slice * op.count + thread];
            }
            finish(op, op.dst + thread, sum);
        }
    }
}

// Where a position's keys are; its values follow. A beam finds its past through its ancestry.
fn keys_at(op: Op, start: u32, position: u32) -> u32 {
    var slot = start + position;
    if op.field == STEPS { slot = records[slot]; }
    return op.address + slot * 2u * WIDTH;
}

// Replaces a query, which is already scaled, with what it reads.
fn attend(op: Op, row: u32, scores: u32, thread: u32) {
    let search = records[row + ROW_SEARCH] + op.field;
    let is_own = op.field == STEPS;
    let positions = select(records[search + SEARCH_LENGTHS], records[row + ROW_POSITION] + 1u, is_own);
    let start = select(records[search + SEARCH_STARTS], records[row + ROW_ANCESTRY], is_own);
    for (var item = thread; item < positions * HEADS; item += THREADS) {
        let head = item % HEADS * HEAD;
        let keys = keys_at(op, start, item / HEADS);
        var score = 0.0;
        for (var quad = head; quad < head + HEAD; quad++) {
            score += dot(arena[op.src + quad], arena[keys + quad]);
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
            read = read * shares.x + arena[keys_at(op, start, position) + WIDTH + quad] * shares.y;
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
        arena[op.src + quad] = read / softmax.y;
    }
}

// The source holds a query, which is already scaled, a key, a value, and the side's key and value.
fn gate(op: Op, thread: u32) {
    for (var quad = thread; quad < WIDTH; quad += THREADS) {
        let head = op.src + quad / HEAD * HEAD;
        var score = 0.0;
        for (var at = head; at < head + HEAD; at++) {
            score += dot(arena[at], arena[at + WIDTH] - arena[at + 3u * WIDTH]);
        }
        let share = 1.0 / (1.0 + exp(-clamp(score, -FAINT, FAINT)));
        let side = arena[op.src + 4u * WIDTH + quad];
        arena[op.dst + quad] = side + (arena[op.src + 2u * WIDTH + quad] - side) * share;
    }
}
