// The scan model, whole, in one dispatch. A piece is a whole text and its crew is one workgroup,
// so barriers are enough to order the stages.

// A text is cut into as many segments as give each thread one quad of one.
const SEGMENTS = max(THREADS / WIDTH, 1);

// By job: a whole segment's a and b.
var<workgroup> composed: array<mat2x4f, THREADS>;

fn sigmoid(x: vec4f) -> vec4f {
  // WGSL leaves an overflow's result undefined.
  return 1 / (1 + exp(min(-x, vec4f(60))));
}

fn token_at(piece: Piece, quad: u32, step: u32) -> u32 {
  return select(piece.end - 1 - step, piece.start + step, quad < WIDTH / 2);
}

// The steps from `x` up to `y`, of one of a text's SEGMENTS.
fn segment_of(piece: Piece, job: u32) -> vec2u {
  let count = piece.end - piece.start;
  let steps = (count + SEGMENTS - 1) / SEGMENTS;
  return min((job / WIDTH + vec2u(0, 1)) * steps, vec2u(count));
}

// h[t] = a[t] * h[t-1] + b[t], from the decays, values and gates in WIDE, into MIXED: forwards in
// the first half of the channels, else backwards. A job is one quad along one segment. It composes
// its steps into one, takes its first state from the segments before, and then takes each step.
fn scan(piece: Piece, crew: Crew) {
  if crew.member < (SEGMENTS - 1) * WIDTH {
    let quad = crew.member % WIDTH;
    let segment = segment_of(piece, crew.member);
    var decay = vec4f(1);
    var state = vec4f();
    for (var step = segment.x; step < segment.y; step++) {
      let at = row(WIDE, token_at(piece, quad, step)) + quad;
      let a = sigmoid(activations[at]);
      decay *= a;
      state = mix(activations[at + WIDTH], state, a);
    }
    composed[crew.member] = mat2x4f(decay, state);
  }
  workgroupBarrier();

  for (var job = crew.member; job < SEGMENTS * WIDTH; job += crew.size) {
    let quad = job % WIDTH;
    let segment = segment_of(piece, job);
    var state = vec4f();
    for (var earlier = quad; earlier < job; earlier += WIDTH) {
      state = composed[earlier][0] * state + composed[earlier][1];
    }
    for (var step = segment.x; step < segment.y; step++) {
      let token = token_at(piece, quad, step);
      let at = row(WIDE, token) + quad;
      let gate = activations[at + 2 * WIDTH];
      state = mix(activations[at + WIDTH], state, sigmoid(activations[at]));
      activations[row(MIXED, token) + quad] = state * gate * sigmoid(gate);
    }
  }
}

@compute @workgroup_size(THREADS)
fn network(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) member: u32) {
  let piece = pieces[group.y];
  let crew = Crew(member, THREADS);
  embed(piece, crew);
  storageBarrier();
  apply(INPUT, WIDE, STREAM, ACCUMULATE, piece, crew);
  storageBarrier();
  for (var layer = 0u; layer < LAYERS; layer++) {
    mix_locally(layer, piece, crew);
    storageBarrier();
    // The next layer writes `norms` and `composed` again.
    workgroupBarrier();
    apply(in_layer(MIX_IN, layer), MIXED, WIDE, PLAIN, piece, crew);
    storageBarrier();
    scan(piece, crew);
    storageBarrier();
    apply(in_layer(MIX_OUT, layer), MIXED, STREAM, ACCUMULATE, piece, crew);
    storageBarrier();
    apply(in_layer(UP, layer), STREAM, WIDE, NORMALIZE | RECTIFY, piece, crew);
    storageBarrier();
    apply(in_layer(DOWN, layer), WIDE, STREAM, ACCUMULATE, piece, crew);
    storageBarrier();
  }
  apply(HEAD, STREAM, SCORES, NORMALIZE, piece, crew);
}
