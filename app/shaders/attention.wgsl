// The transformer. One workgroup would be too slow for it, so each stage is a dispatch of its own,
// with a row of workgroups as the crew of each piece.

@group(0) @binding(4) var<uniform> current_layer: u32;

struct Thread {
  @builtin(global_invocation_id) id: vec3u,
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
}

var<workgroup> logits: array<f32, 2 * REACH + 1>;

fn crew_of(thread: Thread) -> Crew {
  return Crew(thread.id.x, thread.groups.x * THREADS);
}

// A quad holds two complex numbers, and rotary positions turn each by an angle that grows with the
// distance from query to key. TURNS has that turn for every distance within reach.
fn logit(query: u32, key: u32, head: u32) -> f32 {
  let queries = row(WIDE, query) + head * HEAD_WIDTH;
  let keys = row(WIDE, key) + WIDTH + head * HEAD_WIDTH;
  let turns = TURNS + (key + REACH - query) * HEAD_WIDTH;
  var sum = 0.0;
  for (var quad = 0u; quad < HEAD_WIDTH; quad++) {
    let k = activations[keys + quad];
    let turn = weights[turns + quad];
    let turned = k * turn.xxzz + k.yxwz * turn.yyww * vec4f(-1, 1, -1, 1);
    sum += dot(activations[queries + quad], turned);
  }
  return sum;
}

// A workgroup is one head of one token. Its threads share out the keys, and then the channels.
@compute @workgroup_size(THREADS)
fn attend(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) member: u32) {
  let piece = pieces[group.y];
  let token = piece.first + group.x / HEADS;
  let head = group.x % HEADS;
  if token >= piece.stop {
    return;
  }
  let first = max(token, piece.start + REACH) - REACH;
  let count = min(token + REACH + 1, piece.end) - first;
  for (var key = member; key < count; key += THREADS) {
    logits[key] = logit(token, first + key, head);
  }
  workgroupBarrier();

  for (var quad = member; quad < HEAD_WIDTH; quad += THREADS) {
    let channel = head * HEAD_WIDTH + quad;
    var highest = logits[0];
    for (var key = 1u; key < count; key++) {
      highest = max(highest, logits[key]);
    }
    var total = 0.0;
    var sum = vec4f();
    for (var key = 0u; key < count; key++) {
      let weight = exp(logits[key] - highest);
      total += weight;
      sum += weight * activations[row(WIDE, first + key) + 2 * WIDTH + channel];
    }
    activations[row(MIXED, token) + channel] = sum / total;
  }
}

@compute @workgroup_size(THREADS)
fn embedding(thread: Thread) {
  embed(pieces[thread.group.y], crew_of(thread));
}

@compute @workgroup_size(THREADS)
fn input(thread: Thread) {
  apply(INPUT, WIDE, STREAM, ACCUMULATE, pieces[thread.group.y], crew_of(thread));
}

@compute @workgroup_size(THREADS)
fn local(thread: Thread) {
  mix_locally(current_layer, pieces[thread.group.y], crew_of(thread));
}

@compute @workgroup_size(THREADS)
fn mix_in(thread: Thread) {
  let linear = in_layer(MIX_IN, current_layer);
  apply(linear, MIXED, WIDE, PLAIN, pieces[thread.group.y], crew_of(thread));
}

@compute @workgroup_size(THREADS)
fn mix_out(thread: Thread) {
  let linear = in_layer(MIX_OUT, current_layer);
  apply(linear, MIXED, STREAM, ACCUMULATE, pieces[thread.group.y], crew_of(thread));
}

@compute @workgroup_size(THREADS)
fn up(thread: Thread) {
  let linear = in_layer(UP, current_layer);
  apply(linear, STREAM, WIDE, NORMALIZE | RECTIFY, pieces[thread.group.y], crew_of(thread));
}

@compute @workgroup_size(THREADS)
fn down(thread: Thread) {
  let linear = in_layer(DOWN, current_layer);
  apply(linear, WIDE, STREAM, ACCUMULATE, pieces[thread.group.y], crew_of(thread));
}

@compute @workgroup_size(THREADS)
fn head(thread: Thread) {
  apply(HEAD, STREAM, SCORES, NORMALIZE, pieces[thread.group.y], crew_of(thread));
}
