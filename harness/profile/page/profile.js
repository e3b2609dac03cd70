// The profile, as `pegbar profile --json` prints it, and how its figures are shown.

/**
 * @typedef {object} Measurement
 * @property {string} model
 * @property {string} workload
 * @property {string} engine
 * @property {number} threads
 * @property {string} [size]
 * @property {number} median_ns
 * @property {number} [p99_ns]
 * @property {number} min_ns
 * @property {number} max_ns
 * @property {number} per_second
 * @property {number | null} ns_per_vertex
 * @property {number} [speedup]
 * @property {number} [efficiency]
 * @property {number} [times_slower]
 * @property {boolean} noisy
 * @property {number} [change]
 * @property {boolean} [slower]
 */

/** @typedef {{simd: string, random_ns?: number, frame_ns?: number}} SetTiming */
/** @typedef {{ns: number, points: number, keyforms: number}} Cost */
/**
 * @typedef {Cost & {kind: string, id: string, name?: string, index: number, parent?: number,
 *                   depth: number, total_ns: number}} ObjectCost
 */

/**
 * @typedef {object} ProfiledModel All but the first are missing if it could not be loaded.
 * @property {string} model
 * @property {string} [error]
 * @property {number} [vertices]
 * @property {number} [drawables]
 * @property {number} [load_ns]
 * @property {number} [texture_ns]
 * @property {number} [rig_bytes]
 * @property {number} [instance_bytes]
 * @property {number} [texture_bytes]
 * @property {number} [curves_ns]
 * @property {number} [physics_ns]
 * @property {{threads: number, deformed?: number, drawn?: number}} [at_60_hz]
 * @property {SetTiming[]} [instruction_sets]
 * @property {(Cost & {name: string})[]} [stages]
 * @property {ObjectCost[]} [objects]
 * @property {Record<string, number>} [drawing]
 */

/**
 * @type {{machine: {cpu: string, cores: number, simd: string, compiler: string, core?: string,
 *                   osmesa?: string},
 *         measurements: Measurement[], models: ProfiledModel[], repeats: number,
 *         peak_memory_bytes: number, warnings: string[]}}
 */
const profile = JSON.parse(part("data").textContent ?? "");

const WORKLOADS = ["random", "sweep", "motion", "frame"];
const SERIES_COLOURS = 7;

/** @type {Map<string, Measurement[]>} */
const measurementsOf = new Map(profile.models.map((entry) => [entry.model, []]));
profile.measurements.forEach((row) => measurementsOf.get(row.model)?.push(row));

/**
 * pegbar's own measurement on one thread.
 * @param {ProfiledModel} entry
 * @param {string} workload
 */
function singleThreaded(entry, workload) {
    return measurementsOf.get(entry.model)?.find((row) => row.workload === workload);
}

/** @param {number} value */
function threeDigits(value) {
    return figure(value >= 100 ? Math.round(value) : Number(value.toPrecision(3)));
}

/**
 * @param {number} value
 * @param {string[]} units Each a thousand of the one before.
 */
function inUnits(value, units) {
    const power = Math.min(Math.floor(Math.log10(Math.max(value, 1)) / 3), units.length - 1);
    return `${threeDigits(value / 1000 ** power)} ${units[power]}`;
}

/** @param {number} ns */
function duration(ns) {
    return inUnits(ns, ["ns", "µs", "ms", "s"]);
}

/** @param {number} bytes */
function memorySize(bytes) {
    return inUnits(bytes, ["B", "kB", "MB", "GB"]);
}

/** @param {number} fraction */
function percentage(fraction) {
    return `${(100 * fraction || 0).toFixed(fraction > 0 && fraction < 0.0995 ? 1 : 0)}%`;
}

/** @param {number} index */
function seriesClass(index) {
    return `series-${Math.min(index, SERIES_COLOURS - 1)}`;
}

/**
 * @param {string} tone
 * @param {string} label
 */
function makeKeyed(tone, label) {
    return make("span", tone, make("span", "dot"), label);
}

/**
 * @param {string} tone
 * @param {number} fraction
 */
function makeBar(tone, fraction) {
    const bar = make("span", `bar ${tone}`);
    bar.style.setProperty("--share", `${100 * fraction || 0}%`);
    return bar;
}
