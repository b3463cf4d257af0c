// Scores every action for one beam, and keeps the best few that its mask allows.

const SELECTORS = min(THREADS, 64u);
// In place of a column.
const NONE = 1e7f;

var<workgroup> state: array<vec4f, 2u * WIDTH>;
var<workgroup> pairs: array<vec2f, THREADS>;
var<workgroup> offers: array<vec2f, SELECTORS>;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let record = inputs[STARTS + STEPS] + group.x * RECORD;
    let scores = group.x * SCRATCH_ROW;
    // The decoder's state, then the pointer's query.
    for (var quad = thread; quad < 2u * WIDTH; quad += THREADS) {
        state[quad] = arena[OUTPUTS + group.x * 2u * WIDTH + quad];
    }
    workgroupBarrier();

    var softmax = vec2f(LOWEST, 0.0);
    for (var column = thread; column < ACTION_QUADS; column += THREADS) {
        var sum = vec4f();
        for (var quad = 0u; quad < WIDTH; quad++) {
            sum += product(state[quad], RULES + column + 4u * quad * ACTION_QUADS, ACTION_QUADS);
        }
        for (var lane = 0u; lane < min(4u, ACTIONS - 4u * column); lane++) {
            scratch[scores + 4u * column + lane] = sum[lane];
            merge(&softmax, vec2f(sum[lane], 1.0));
        }
    }
    for (var token = thread; token < inputs[LENGTHS + CARD]; token += THREADS) {
        var score = 0.0;
        for (var quad = 0u; quad < WIDTH; quad++) {
            score += dot(state[WIDTH + quad], arena[POINTER_KEYS + token * WIDTH + quad]);
        }
        scratch[scores + ACTIONS + token] = score;
        merge(&softmax, vec2f(score, 1.0));
    }
    pairs[thread] = softmax;
    workgroupBarrier();
    if thread == 0u {
        for (var other = 1u; other < THREADS; other++) {
            merge(&softmax, pairs[other]);
        }
        pairs[0] = softmax;
    }
    workgroupBarrier();
    storageBarrier();
    let log_total = pairs[0].x + log(pairs[0].y);

    // Each selector offers the best column of its share. After each round, the winner looks again.
    var offer = best_allowed(record, scores, thread);
    for (var place = 0u; place < inputs[record + CHOICES]; place++) {
        if thread < SELECTORS { offers[thread] = offer; }
        workgroupBarrier();
        var best = offers[0];
        for (var other = 1u; other < SELECTORS; other++) {
            best = better(best, offers[other]);
        }
        workgroupBarrier();
        if best.y == offer.y {
            let choice = vec2u(u32(best.y), bitcast<u32>(best.x - log_total));
            results[1u + group.x * inputs[WANTED] + place] = choice;
            if best.y != NONE {
                scratch[scores + choice.x] = LOWEST;
                offer = best_allowed(record, scores, thread);
            }
        }
    }
    // Shows the host that these results answer its latest inputs.
    if group.x == 0u && thread == 0u {
        results[0] = vec2u(inputs[SERIAL], 0u);
    }
}

// Of two scores with their columns. A tie goes to the earlier column, as on the CPU.
fn better(one: vec2f, other: vec2f) -> vec2f {
    return select(one, other, other.x > one.x || (other.x == one.x && other.y < one.y));
}

// The best column that is left in this thread's words of the mask.
fn best_allowed(record: u32, scores: u32, thread: u32) -> vec2f {
    let words = select(0u, (ACTIONS + inputs[LENGTHS + CARD] + 31u) / 32u, thread < SELECTORS);
    var best = vec2f(LOWEST, NONE);
    for (var word = thread; word < words; word += SELECTORS) {
        for (var bits = inputs[inputs[record + MASK] + word]; bits != 0u; bits &= bits - 1u) {
            let column = 32u * word + firstTrailingBit(bits);
            let score = scratch[scores + column];
            if score > best.x { best = vec2f(score, f32(column)); }
        }
    }
    return best;
}
