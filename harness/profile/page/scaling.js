// The scaling curve: each workload's speed-up against the number of threads.

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...Content} contents
 */
function makeShape(tag, attributes, ...contents) {
    const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
    Object.entries(attributes).forEach(([name, value]) => shape.setAttribute(name, String(value)));
    fill(shape, ...contents);
    return shape;
}

/** @param {Measurement[]} rows One model's, without the peers'. */
function makeScalingChart(rows) {
    const [left, right, top, bottom] = [44, 484, 12, 206];
    const counts = [...new Set(rows.map((row) => row.threads))];
    const most = Math.max(...counts);
    const highest = Math.max(most, ...rows.map((row) => row.speedup ?? 0));
    const x = (/** @type {number} */ threads) => left + (right - left) * (threads - 1) / (most - 1);
    const y = (/** @type {number} */ speedup) => bottom - (bottom - top) * speedup / highest;
    const chart = makeShape("svg", {class: "chart", viewBox: "0 0 500 244", role: "img",
                                    "aria-label": "Speed-up against threads"});
    for (const quarter of [0, 1, 2, 3, 4]) {
        const speedup = most * quarter / 4;
        chart.append(
            makeShape("line", {class: "rule", x1: left, x2: right, y1: y(speedup), y2: y(speedup)}),
            makeShape("text", {x: left - 10, y: y(speedup) + 4, "text-anchor": "end"}, `${speedup}×`));
    }
    const hasRoom = (/** @type {number} */ threads, /** @type {number} */ i) =>
        i === 0 || threads === most || Math.min(x(threads) - left, right - x(threads)) > 18;
    chart.append(
        ...counts.filter(hasRoom).map((threads) =>
            makeShape("text", {x: x(threads), y: bottom + 17, "text-anchor": "middle"}, `${threads}`)),
        makeShape("text", {x: (left + right) / 2, y: bottom + 33, "text-anchor": "middle"}, "threads"),
        makeShape("line", {class: "ideal", x1: x(1), y1: y(1), x2: x(most), y2: y(most)}));

    const legend = make("div", "legend");
    WORKLOADS.forEach((workload, index) => {
        const own = rows.filter((row) => row.workload === workload);
        if (own.length === 0)
            return;
        const points = own.map((row) => [x(row.threads), y(row.speedup ?? 0)]);
        chart.append(makeShape("g", {class: seriesClass(index)},
            makeShape("polyline", {points: points.join(" ")}),
            ...own.map((row, i) => makeShape("circle", {cx: points[i][0], cy: points[i][1], r: 4},
                makeShape("title", {}, `${workload} on ${counted(row.threads, "thread")}: ` +
                                       `${threeDigits(row.speedup ?? 0)}×`)))));
        legend.append(makeKeyed(seriesClass(index),
                                `${workload} ${percentage(own[own.length - 1].efficiency ?? 0)}`));
    });
    return make("div", "", chart, legend);
}
