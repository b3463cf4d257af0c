// Makes one search's next beam of its beams' choices, as `BeamSearch::choose` does, and logs it for
// the host. Then writes the records of the next step, as `Vocabulary::step` would.

@group(0) @binding(0) var<storage, read_write> records: array<u32>;

const WIDEST = SEARCH_WORDS - SEARCH_FINISHED;
// The last two of the vocabulary's actions are "start" and "copy".
const COPIED = ACTIONS - 1u;

struct Extension {
    // The parent's.
    slot: u32,
    column: u32,
    score: f32,
}

var<workgroup> kept: array<Extension, WIDEST>;
var<workgroup> width: u32;
// How many of each beam's choices have been looked at.
var<workgroup> taken: array<u32, WIDEST>;

// The frontier that this thread is working on.
var<private> frames: array<Frame, MAX_FRAMES>;
var<private> height: u32;

@compute @workgroup_size(SELECTORS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let search = SEARCHES + group.x * SEARCH_WORDS;
    let first_row = group.x * records[search + SEARCH_BEAM];
    if thread == 0u {
        width = 0u;
        if records[search + SEARCH_RUNNING] > 0u { keep_best(search, first_row); }
    }
    workgroupBarrier();
    storageBarrier();
    for (var rank = thread; rank < width; rank += SELECTORS) {
        grow(search, first_row + rank, rank);
    }
}

fn keep_best(search: u32, first_row: u32) {
    let beams = records[search + SEARCH_RUNNING];
    let header = records[search + SEARCH_LOG];
    var logged = 0u;
    for (var rank = 0u; rank < beams; rank++) {
        taken[rank] = 0u;
    }
    while width < records[search + SEARCH_BEAM] {
        // Each beam's choices are in order, so the best of all is the next of one of them.
        var parent = beams;
        var best = Extension();
        for (var rank = 0u; rank < beams; rank++) {
            let list = (first_row + rank) * (1u + records[search + SEARCH_CHOICES]);
            if taken[rank] >= results[list].y { continue; }
            let choice = results[list + 1u + taken[rank]];
            let slot = records[STEP_ROWS + (first_row + rank) * ROW_WORDS + ROW_SLOT];
            let score = bitcast<f32>(records[node_of(slot) + NODE_SCORE]) + bitcast<f32>(choice.y);
            if parent == beams || score > best.score {
                parent = rank;
                best = Extension(slot, choice.x, score);
            }
        }
        if parent == beams { break; }
        taken[parent]++;
        if !extend(search, best, 0u) { continue; }
        logged++;
        results[header + logged] = vec2u((parent << 24u) | best.column, bitcast<u32>(best.score));
        if height > 0u {
            kept[width] = best;
            width++;
        } else {
            let worst = worst_finished(search);
            records[worst] = bitcast<u32>(max(best.score, bitcast<f32>(records[worst])));
        }
    }
    results[header] = vec2u(records[search + SEARCH_STAMP], logged);
    records[search + SEARCH_LOG] += 1u + logged;
    records[search + SEARCH_POSITION]++;
    let has_enough = bitcast<f32>(records[worst_finished(search)]) >= kept[0].score;
    let is_at_limit = records[search + SEARCH_POSITION] >= records[search + SEARCH_LIMIT];
    records[search + SEARCH_RUNNING] = select(width, 0u, has_enough || is_at_limit);
}

// The address of the lowest score among the finished programs that are wanted.
fn worst_finished(search: u32) -> u32 {
    let first = search + SEARCH_FINISHED;
    var worst = first;
    for (var at = first + 1u; at < first + records[search + SEARCH_WANTED]; at++) {
        if bitcast<f32>(records[at]) < bitcast<f32>(records[worst]) { worst = at; }
    }
    return worst;
}

// Leaves the frontier after an extension in `frames`, if it is legal. `slot` is the new step's.
fn extend(search: u32, extension: Extension, slot: u32) -> bool {
    let node = node_of(extension.slot);
    height = records[node + NODE_DEPTH];
    for (var level = 0u; level < height; level++) {
        frames[level] = frame_of(node, level);
    }
    if extension.column >= ACTIONS {
        let token = extension.column - ACTIONS;
        let found = copy_move(search, frames[height - 1u], token);
        if height > 1u { frames[height - 1u].note = token; }
        return make_move(found, 0u, slot);
    }
    for (var at = tables[extension.column]; at < tables[extension.column + 1u]; at++) {
        if height == 0u { return false; }
        let found = rule_move(search, frames[height - 1u], height, tables[at]);
        if !make_move(found, tables[at], slot) { return false; }
    }
    return true;
}

fn make_move(found: u32, rule: u32, slot: u32) -> bool {
    if found == 0u { return false; }
    frames[height - 1u].state = found & 0xffffu;
    if height == 1u { frames[0].note++; }
    if (found >> 16u) != 0u {
        frames[height] = Frame(found >> 16u, rule, slot, 0u);
        height++;
    }
    while height > 0u && frames[height - 1u].state == FULL {
        height--;
    }
    return true;
}

// Writes the node and the row of one of the next step's beams.
fn grow(search: u32, index: u32, rank: u32) {
    let extension = kept[rank];
    let position = records[search + SEARCH_POSITION];
    let block = records[search + SEARCH_BLOCKS + (position - 1u) / STRIDE];
    let slot = block + ((position - 1u) % STRIDE) * records[search + SEARCH_BEAM] + rank;
    _ = extend(search, extension, slot);

    let node = node_of(slot);
    records[node + NODE_PARENT] = extension.slot;
    records[node + NODE_SCORE] = bitcast<u32>(extension.score);
    records[node + NODE_DEPTH] = height;
    for (var level = 0u; level < height; level++) {
        let at = node + NODE_FRAMES + 4u * level;
        records[at] = frames[level].state;
        records[at + 1u] = frames[level].rule;
        records[at + 2u] = frames[level].slot;
        records[at + 3u] = frames[level].note;
    }

    let row = STEP_ROWS + index * ROW_WORDS;
    let ancestry = LISTS + index * MAX_LENGTH;
    records[row + ROW_SLOT] = slot;
    records[row + ROW_POSITION] = position;
    records[row + ROW_ANCESTRY] = ancestry;
    var ancestor = slot;
    for (var back = 0u; back <= position; back++) {
        records[ancestry + position - back] = ancestor;
        ancestor = records[node_of(ancestor) + NODE_PARENT];
    }
    describe_action(search, row, extension.column);
    describe_place(row, slot);
}

fn describe_action(search: u32, row: u32, column: u32) {
    let is_copy = column >= ACTIONS;
    let token = select(0u, column - ACTIONS, is_copy);
    records[row + ROW_ID] = select(column, COPIED, is_copy);
    records[row + ROW_TOKEN] = records[search + SEARCH_STARTS + CARD] + token;
    for (var at = 0u; at < DEFINITION; at++) {
        var label = 0u;
        if is_copy {
            label = records[token_row(search, token) + ROW_DEFINITION + at];
        } else if tables[column] + at < tables[column + 1u] {
            label = RULE_LABELS + tables[tables[column] + at];
        }
        records[row + ROW_DEFINITION + at] = label;
    }
}

fn describe_place(row: u32, slot: u32) {
    let top = frames[height - 1u];
    let clauses = select(0u, min(top.note, SIBLINGS - 1u), height == 1u);
    records[row + ROW_TAG] = min(height - 1u, DEPTHS - 1u);
    records[row + ROW_WINDOW] = slot;
    records[row + ROW_WINDOW + 1u] = top.slot;
    records[row + ROW_WINDOW + 2u] = frames[max(height, 2u) - 2u].slot;
    records[row + ROW_LABELS] = tables[PLACES + 2u * top.state];
    records[row + ROW_LABELS + 1u] = tables[PLACES + 2u * top.state + 1u] + clauses;
    // The rules of its ancestors, nearest first. The root has none.
    for (var up = 1u; up < PATH - 1u; up++) {
        var label = 0u;
        if up < height { label = RULE_LABELS + frames[height - up].rule; }
        records[row + ROW_LABELS + 1u + up] = label;
    }
}
