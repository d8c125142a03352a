import { seededRandom } from '../../domain/random.js';

/** The paper's best length. */
const WALK_STEPS = 12;
const WALKS_PER_NODE = 2;

/**
 * The structure graph of a tree, as a square matrix. Two nodes are joined where random walks meet both more often
 * than chance would (PMI above 0), with less weight the more walks do (IDF). Degrees are normalised symmetrically.
 */
export function structureGraph(parents: Int32Array): Float32Array {
  const size = parents.length;
  const graph = new Float32Array(size * size);
  if (size < 2) return graph;
  const walkCount = size * WALKS_PER_NODE;
  const visits = countMeetings(parents, graph);
  const degrees = new Float64Array(size);
  for (let a = 0; a < size; a++) {
    for (let b = 0; b < a; b++) {
      const together = graph[a * size + b] + graph[b * size + a];
      const lift = (together * walkCount) / (visits[a] * visits[b]);
      const weight = lift > 1 ? Math.log(lift) * Math.max(0, Math.log(walkCount / (together + 1))) : 0;
      graph[a * size + b] = weight;
      degrees[a] += weight;
      degrees[b] += weight;
    }
  }
  for (let a = 0; a < size; a++) {
    for (let b = 0; b < a; b++) {
      if (graph[a * size + b] > 0) graph[a * size + b] /= Math.sqrt(degrees[a] * degrees[b]);
      graph[b * size + a] = graph[a * size + b];
    }
  }
  return graph;
}

/** Adds each walk's pairs of nodes to `meetings`, one way round. Returns how many walks met each node. */
function countMeetings(parents: Int32Array, meetings: Float32Array): Int32Array {
  const size = parents.length;
  const neighbours = Array.from(parents, (parent) => (parent < 0 ? [] : [parent]));
  for (let node = 0; node < size; node++) neighbours[parents[node]]?.push(node);
  // The same page must always give the same graph.
  const random = seededRandom(size);
  const visits = new Int32Array(size);
  const met = new Int32Array(WALK_STEPS + 1);
  for (let walk = 0; walk < size * WALKS_PER_NODE; walk++) {
    let metCount = 0;
    for (let step = 0, node = walk % size; step <= WALK_STEPS; step++) {
      let earlier = 0;
      while (earlier < metCount && met[earlier] !== node) earlier++;
      if (earlier === metCount) {
        for (let at = 0; at < metCount; at++) meetings[node * size + met[at]]++;
        met[metCount++] = node;
        visits[node]++;
      }
      node = neighbours[node][Math.floor(random() * neighbours[node].length)];
    }
  }
  return visits;
}
