// One product with a wide matrix, spread over many workgroups. Each makes COLUMNS quads of the
// result for TILE rows, so a weight is fetched once for them all. Neighbouring threads read
// neighbouring weights, and each sum is cut into SLICES.

const PRODUCT_THREADS = COLUMNS * SLICES;
const_assert TILE == 5u;

var<workgroup> parts: array<vec4f, TILE * PRODUCT_THREADS>;

@compute @workgroup_size(PRODUCT_THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let first = group.y * TILE;
    var idle = 0u;
    for (var row = first; row < first + TILE; row++) {
        idle += u32(is_idle(stage.rows + row * ROW_WORDS));
    }
    if idle == TILE { return; }

    let op = stage.ops[0];
    let output = min(group.x * COLUMNS + thread % COLUMNS, op.count - 1u);
    // Not an array, which some compilers keep in memory.
    var a = vec4f();
    var b = vec4f();
    var c = vec4f();
    var d = vec4f();
    var e = vec4f();
    for (var input = thread / COLUMNS; input < op.size; input += SLICES) {
        let matrix = patch_of(op, input, output);
        let at = first * REGISTERS + op.src + input;
        a += matrix * arena[at];
        b += matrix * arena[at + REGISTERS];
        c += matrix * arena[at + 2u * REGISTERS];
        d += matrix * arena[at + 3u * REGISTERS];
        e += matrix * arena[at + 4u * REGISTERS];
    }
    parts[thread] = a;
    parts[thread + PRODUCT_THREADS] = b;
    parts[thread + 2u * PRODUCT_THREADS] = c;
    parts[thread + 3u * PRODUCT_THREADS] = d;
    parts[thread + 4u * PRODUCT_THREADS] = e;
    workgroupBarrier();

    for (var item = thread; item < TILE * COLUMNS; item += PRODUCT_THREADS) {
        let row = item / COLUMNS;
        var sum = vec4f();
        for (var slice = 0u; slice < SLICES; slice++) {
            sum += parts[row * PRODUCT_THREADS + slice * COLUMNS + item % COLUMNS];
        }
        let quad = group.x * COLUMNS + item % COLUMNS;
        if quad < op.count { finish(op, (first + row) * REGISTERS + op.dst + quad, sum); }
    }
}
