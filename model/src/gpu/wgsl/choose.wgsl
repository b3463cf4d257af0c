// Takes the softmax of one beam's scores, and lists the best few columns that may come next.

// In place of a column.
const NONE = 1e7f;

var<workgroup> pairs: array<vec2f, SELECTORS>;

@compute @workgroup_size(SELECTORS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let row = STEP_ROWS + group.x * ROW_WORDS;
    if is_idle(row) { return; }
    let search = records[row + ROW_SEARCH];
    let mask = records[row + ROW_MASK];
    let node = node_of(records[row + ROW_SLOT]);
    let depth = max(records[node + NODE_DEPTH], 1u);
    let top = frame_of(node, depth - 1u);

    // Each thread lists the allowed columns of its share, with their scores.
    let start = group.x * CHOICE_SCRATCH + 2u * thread;
    var end = start;
    var softmax = vec2f(LOWEST, 0.0);
    let columns = ACTIONS + records[search + SEARCH_LENGTHS + CARD];
    for (var column = thread; column < columns; column += SELECTORS) {
        let score = score_of(search, group.x * REGISTERS, column);
        merge(&softmax, vec2f(score, 1.0));
        if is_allowed(search, mask, top, depth, column) {
            scratch[end] = score;
            scratch[end + 1u] = f32(column);
            end += 2u * SELECTORS;
        }
    }
    pairs[thread] = softmax;
    workgroupBarrier();
    softmax = pairs[0];
    for (var other = 1u; other < SELECTORS; other++) {
        merge(&softmax, pairs[other]);
    }
    let log_total = softmax.x + log(softmax.y);

    // Each thread offers the best of its list. After each round, the winner looks again.
    let choices = records[search + SEARCH_CHOICES];
    let list = group.x * (1u + choices);
    var count = 0u;
    var offer = take_best(start, end);
    for (var place = 0u; place < choices; place++) {
        workgroupBarrier();
        pairs[thread] = offer;
        workgroupBarrier();
        var best = pairs[0];
        for (var other = 1u; other < SELECTORS; other++) {
            best = better(best, pairs[other]);
        }
        if best.y != NONE {
            count++;
            if best.y == offer.y {
                results[list + count] = vec2u(u32(best.y), bitcast<u32>(best.x - log_total));
                offer = take_best(start, end);
            }
        }
    }
    if thread == 0u { results[list] = vec2u(records[search + SEARCH_STAMP], count); }
}

// An action's is in the row's registers already. A token's is its key times the pointer's query.
fn score_of(search: u32, registers: u32, column: u32) -> f32 {
    if column < ACTIONS { return arena[registers + ACTION_SCORES + column / 4u][column % 4u]; }
    let key = POINTER_KEYS + (records[search + SEARCH_STARTS + CARD] + column - ACTIONS) * WIDTH;
    var score = 0.0;
    for (var quad = 0u; quad < WIDTH; quad++) {
        score += dot(arena[registers + POINTER_QUERY + quad], arena[key + quad]);
    }
    return score;
}

// An action is judged by its first rule, as on the host.
fn is_allowed(search: u32, mask: u32, top: Frame, depth: u32, column: u32) -> bool {
    if mask != 0u { return ((records[mask + column / 32u] >> (column % 32u)) & 1u) == 1u; }
    if column >= ACTIONS { return copy_move(search, top, column - ACTIONS) != 0u; }
    let run = tables[column];
    return run < tables[column + 1u] && rule_move(search, top, depth, tables[run]) != 0u;
}

// Of two scores with their columns. A tie goes to the earlier column, as on the CPU.
fn better(one: vec2f, other: vec2f) -> vec2f {
    return select(one, other, other.x > one.x || (other.x == one.x && other.y < one.y));
}

// Strikes the best column off a thread's list.
fn take_best(start: u32, end: u32) -> vec2f {
    var score = LOWEST;
    var found = end;
    for (var at = start; at < end; at += 2u * SELECTORS) {
        if scratch[at] > score {
            score = scratch[at];
            found = at;
        }
    }
    if found == end { return vec2f(LOWEST, NONE); }
    scratch[found] = LOWEST;
    return vec2f(score, scratch[found + 1u]);
}
