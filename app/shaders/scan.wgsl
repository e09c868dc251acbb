// The scan model, whole, in one dispatch. A piece is a whole text and its crew is one workgroup,
// so barriers are enough to order the stages.

fn sigmoid(x: vec4f) -> vec4f {
  // WGSL leaves an overflow's result undefined.
  return 1 / (1 + exp(min(-x, vec4f(60))));
}

fn token_at(piece: Piece, quad: u32, step: u32) -> u32 {
  return select(piece.end - 1 - step, piece.start + step, quad < WIDTH / 2);
}

// h[t] = a[t] * h[t-1] + b[t], from the decays, values and gates in WIDE, into MIXED. A job is one
// quad along the whole text: forwards in the first half of the channels, else backwards.
fn scan(piece: Piece, crew: Crew) {
  for (var quad = crew.member; quad < WIDTH; quad += crew.size) {
    var state = vec4f();
    for (var step = 0u; step < piece.end - piece.start; step++) {
      let token = token_at(piece, quad, step);
      let at = row(WIDE, token) + quad;
      let gate = activations[at + 2 * WIDTH];
      state = mix(activations[at + WIDTH], state, sigmoid(activations[at]));
      activations[row(MIXED, token) + quad] = state * gate * sigmoid(gate);
    }
  }
}

var<workgroup> composed: array<mat2x4f, max(THREADS * PARALLEL_SCAN, 2)>;

// Each thread composes a segment's steps, takes the state from the segments before, and replays.
fn scan_in_parallel(piece: Piece, crew: Crew) {
  const SEGMENTS = max(THREADS / WIDTH, 1);
  let count = piece.end - piece.start;
  let steps = (count + SEGMENTS - 1) / SEGMENTS;
  let quad = crew.member % WIDTH;
  let first = min(crew.member / WIDTH * steps, count);
  let stop = min(first + steps, count);
  var decay = vec4f(1);
  var state = vec4f();
  for (var step = first; step < stop; step++) {
    let at = row(WIDE, token_at(piece, quad, step)) + quad;
    let a = sigmoid(activations[at]);
    decay *= a;
    state = mix(activations[at + WIDTH], state, a);
  }
  composed[crew.member] = mat2x4f(decay, state);
  workgroupBarrier();
  state = vec4f();
  for (var earlier = quad; earlier < crew.member; earlier += WIDTH) {
    state = composed[earlier][0] * state + composed[earlier][1];
  }
  for (var step = first; step < stop; step++) {
    let token = token_at(piece, quad, step);
    let at = row(WIDE, token) + quad;
    let gate = activations[at + 2 * WIDTH];
    state = mix(activations[at + WIDTH], state, sigmoid(activations[at]));
    activations[row(MIXED, token) + quad] = state * gate * sigmoid(gate);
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
    if PARALLEL_SCAN == 1 {
      scan_in_parallel(piece, crew);
    } else {
      scan(piece, crew);
    }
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

struct Product {
  linear: Linear,
  source: Rows,
  sink: Rows,
  extras: u32,
}

const PRODUCTS = 4 * LAYERS + 2;

fn product_at(step: u32) -> Product {
  if step == 0 {
    return Product(INPUT, WIDE, STREAM, ACCUMULATE);
  }
  if step == PRODUCTS - 1 {
    return Product(HEAD, STREAM, SCORES, NORMALIZE);
  }
  let layer = (step - 1) / 4;
  switch step % 4 {
    case 1: { return Product(in_layer(MIX_IN, layer), MIXED, WIDE, PLAIN); }
    case 2: { return Product(in_layer(MIX_OUT, layer), MIXED, STREAM, ACCUMULATE); }
    case 3: { return Product(in_layer(UP, layer), STREAM, WIDE, NORMALIZE | RECTIFY); }
    default: { return Product(in_layer(DOWN, layer), WIDE, STREAM, ACCUMULATE); }
  }
}

@compute @workgroup_size(THREADS)
fn looped(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) member: u32) {
  let piece = pieces[group.y];
  let crew = Crew(member, THREADS);
  embed(piece, crew);
  for (var step = 0u; step < PRODUCTS; step++) {
    if step % 4 == 1 && step < PRODUCTS - 1 {
      storageBarrier();
      mix_locally(step / 4, piece, crew);
      workgroupBarrier();
    } else if step % 4 == 2 {
      storageBarrier();
      scan(piece, crew);
    }
    storageBarrier();
    let product = product_at(step);
    apply(product.linear, product.source, product.sink, product.extras, piece, crew);
  }
}
