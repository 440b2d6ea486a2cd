/** The points that no other beats on both axes, from left to right. Lower is better on both. */
export function paretoFront<Point extends { x: number; y: number }>(points: Point[]): Point[] {
  const beats = (a: Point, b: Point) => a.x <= b.x && a.y <= b.y && (a.x < b.x || a.y < b.y);
  return points.filter((p) => !points.some((other) => beats(other, p))).sort((a, b) => a.x - b.x);
}
