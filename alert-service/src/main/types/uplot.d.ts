// As much of uPlot as the console calls. The library itself comes from its webjar.

interface Plot {
  destroy(): void;
}

declare const uPlot: {
  new (options: object, data: (number | null)[][], target: HTMLElement): Plot;
  paths: { bars(options: { size: [number, number] }): unknown };
};
