// Draws each element that has data-chart, which holds a Chart from the server.

/** @typedef {{label: string, colour: string, values: (number | null)[]}} Line */
/** @typedef {{bars: boolean, max?: number, stepSeconds: number, seconds: number[], lines: Line[]}} Chart */

const HEIGHT = 120;
const compact = new Intl.NumberFormat("en", { notation: "compact" });

/** @type {Plot[]} */
let plots = [];

/** @param {string} name */
const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

/** @param {number | null} seconds */
const clock = (seconds) => (seconds === null ? "" : new Date(seconds * 1000).toISOString().slice(11, 16));

/**
 * Each bar reaches to the sum of its own value and those of the lines before it.
 * @param {Line[]} lines
 */
function stacked(lines) {
  return lines.map((line, upTo) =>
    line.values.map((value, at) =>
      value === null ? null : lines.slice(0, upTo + 1).reduce((sum, below) => sum + (below.values[at] ?? 0), 0),
    ),
  );
}

/** @param {HTMLElement} element */
function draw(element) {
  /** @type {Chart} */
  const { bars, max, stepSeconds, seconds, lines } = JSON.parse(element.dataset.chart ?? "");
  const axis = { stroke: colour("soft"), font: "11px system-ui", ticks: { show: false }, gap: 4 };
  const series = lines.map((line) => {
    const paint = colour(`${line.colour}-fill`);
    /** @type {(plot: Plot, value: unknown, series: number, at: number | null) => string} */
    const value = (_plot, _value, _series, at) => (at === null ? "" : (line.values[at]?.toLocaleString("en") ?? "–"));
    const shape = bars
      ? { fill: paint, width: 0, paths: uPlot.paths.bars({ size: [0.8, 24] }), points: { show: false } }
      : { stroke: paint, width: 1.5, points: { show: true, size: 4, fill: paint } };
    return { label: line.label, value, ...shape };
  });
  const values = bars ? stacked(lines) : lines.map((line) => line.values);
  /** @type {(plot: Plot, least: number, most: number | null) => number[]} */
  const range = (_plot, _least, most) => [0, max ?? Math.max(1, (most ?? 0) * 1.1)];
  /** @type {(format: (value: number) => string) => (plot: Plot, splits: number[]) => string[]} */
  const labels = (format) => (_plot, splits) => splits.map((split) => format(split));
  /** @type {(plot: Plot, value: number | null) => string} */
  const time = (_plot, value) => clock(value);
  const options = {
    width: element.clientWidth,
    height: HEIGHT,
    padding: [6, 18, 0, 0],
    cursor: { drag: { x: false }, y: false, points: { show: false } },
    legend: {
      markers: {
        width: 0,
        fill: (/** @type {Plot} */ _plot, /** @type {number} */ at) =>
          colour(`${lines[lines.length - at]?.colour}-fill`),
      },
    },
    scales: {
      x: { range: [seconds[0] - stepSeconds / 2, seconds[seconds.length - 1] + stepSeconds / 2] },
      y: { range },
    },
    axes: [
      { ...axis, size: 20, grid: { show: false }, values: labels(clock) },
      { ...axis, size: 34, space: 22, grid: { stroke: colour("line"), width: 1 }, values: labels(compact.format) },
    ],
    // The tallest bars are drawn first, so that the others cover their feet.
    series: [{ value: time }, ...series.reverse()],
  };
  return new uPlot(options, [seconds, ...values.reverse()], element);
}

function drawAll() {
  for (const plot of plots) plot.destroy();
  plots = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-chart]"))].map(draw);
}

// There is nothing to click among the figures, so they go on changing under the pointer.
const figures = document.getElementById("figures");
figures?.addEventListener("htmx:beforeRequest", (event) => {
  if (document.hidden) event.preventDefault();
});
figures?.addEventListener("htmx:afterSwap", drawAll);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawAll);
addEventListener("resize", drawAll);
drawAll();

export {};
