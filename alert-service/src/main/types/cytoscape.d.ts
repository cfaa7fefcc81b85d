// As much of Cytoscape.js as the console calls. The library itself comes from its webjar.

interface Point {
  x: number;
  y: number;
}

interface GraphNode {
  id(): string;
  position(): Point;
  position(to: Point): void;
  renderedPosition(): Point;
  toggleClass(name: string, on: boolean): void;
}

interface Graph {
  center(node: GraphNode): void;
  elements(selector: string): { layout(options: object): { run(): void } };
  fit(elements: undefined, padding: number): void;
  getElementById(id: string): GraphNode;
  on(event: string, selector: string, handler: (event: { target: GraphNode }) => void): void;
  resize(): void;
  style(styles: object[]): void;
  zoom(): number;
  zoom(to: { level: number; position: Point }): void;
}

declare function cytoscape(options: object): Graph;
