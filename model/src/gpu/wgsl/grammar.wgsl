// The card language's frontier, from the tables of `grammar::Automaton`. A move has the top frame's
// next state in its low half, and the state of any frame that it opens in its high half. 0 is illegal.

// See `tables.rs`.
@group(0) @binding(1) var<storage, read> tables: array<u32>;
@group(0) @binding(2) var<storage, read_write> results: array<vec2u>;

struct Frame {
    state: u32,
    // The rule that opened it, and the slot of the step that followed.
    rule: u32,
    slot: u32,
    // The root's clauses so far, or a span's first token.
    note: u32,
}

fn node_of(slot: u32) -> u32 {
    return NODES + slot * NODE_WORDS;
}

fn frame_of(node: u32, level: u32) -> Frame {
    let at = node + NODE_FRAMES + 4u * level;
    return Frame(records[at], records[at + 1u], records[at + 2u], records[at + 3u]);
}

fn token_row(search: u32, token: u32) -> u32 {
    return CARD_ROWS + (records[search + SEARCH_STARTS + CARD] + token) * ROW_WORDS;
}

fn rule_move(search: u32, top: Frame, depth: u32, rule: u32) -> u32 {
    let found = tables[MOVES + top.state * MOVE_COLUMNS + rule];
    let opens = found >> 16u;
    let is_too_deep = opens >= ROOTS && depth >= DEEPEST;
    let lacks_text = opens != 0u && opens < ROOTS && records[search + SEARCH_LENGTHS + CARD] <= 1u;
    return select(found, 0u, is_too_deep || lacks_text);
}

fn copy_move(search: u32, top: Frame, token: u32) -> u32 {
    let row = token_row(search, token);
    if top.state >= ROOTS {
        let column = records[row + ROW_COPY];
        return select(tables[MOVES + top.state * MOVE_COLUMNS + column], 0u, column == 0u);
    }
    let ends = ROW_SPAN_ENDS + (top.state - SPANS) / 2u;
    if records[row + ends] == 0u { return 0u; }
    if (top.state - SPANS) % 2u == 0u { return top.state + 1u; }
    let is_within = token >= top.note && token < records[token_row(search, top.note) + ends];
    return select(0u, FULL, is_within);
}
