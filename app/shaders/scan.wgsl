// The scan model, whole, in one dispatch. A piece is a whole text and its crew is one workgroup,
// so barriers are enough to order the stages.

// A text is cut into as many segments as give each thread one quad of one.
const SEGMENTS = max(THREADS / WIDTH, 1);

fn sigmoid(x: vec4f) -> vec4f {
  // WGSL leaves an overflow's result undefined.
  return 1 / (1 + exp(min(-x, vec4f(60))));
}

fn token_at(piece: Piece, quad: u32, step: u32) -> u32 {
  return select(piece.end - 1 - step, piece.start + step, quad < WIDTH / 2);
}

// h[t] = a[t] * h[t-1] + b[t], from the decays, values and gates in WIDE, into MIXED: forwards in
// the first half of the channels, else backwards. A job is one quad along one segment.
fn scan(piece: Piece, crew: Crew) {
  let count = piece.end - piece.start;
  let steps = (count + SEGMENTS - 1) / SEGMENTS;

  // Each decay and value gives way to the a and b of all its segment's steps so far, composed.
  for (var job = crew.member; job < SEGMENTS * WIDTH; job += crew.size) {
    let quad = job % WIDTH;
    let first = job / WIDTH * steps;
    var a = vec4f(1);
    var b = vec4f();
    for (var step = first; step < min(first + steps, count); step++) {
      let at = row(WIDE, token_at(piece, quad, step)) + quad;
      let decay = sigmoid(activations[at]);
      a *= decay;
      b = mix(activations[at + WIDTH], b, decay);
      activations[at] = a;
      activations[at + WIDTH] = b;
    }
  }
  storageBarrier();

  // So the last step of each earlier segment stands for all of it.
  for (var job = crew.member; job < SEGMENTS * WIDTH; job += crew.size) {
    let quad = job % WIDTH;
    let first = job / WIDTH * steps;
    var before = vec4f();
    for (var step = steps - 1; step < min(first, count); step += steps) {
      let at = row(WIDE, token_at(piece, quad, step)) + quad;
      before = activations[at] * before + activations[at + WIDTH];
    }
    for (var step = first; step < min(first + steps, count); step++) {
      let token = token_at(piece, quad, step);
      let at = row(WIDE, token) + quad;
      let state = activations[at] * before + activations[at + WIDTH];
      let gate = activations[at + 2 * WIDTH];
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
    // The next layer writes `norms` again.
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
