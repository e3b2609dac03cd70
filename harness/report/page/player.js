// A clip before and after: both playing side by side under one scrubber, and the curves that differ.

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function makeSvg(tag, attributes) {
    const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes))
        shape.setAttribute(name, String(value));
    return shape;
}

/** @param {number} seconds */
function timeInWords(seconds) {
    return `${seconds.toFixed(2)} s`;
}

class Player {
    /** @param {Preview} preview */
    constructor({playback, curves, time = 0}) {
        this.playback = playback;
        /** The moments that the scrubber stops at. */
        this.seconds = playback?.seconds ?? [time];
        /** @type {{line: Element, start: number, length: number}[]} */
        this.cursors = [];
        this.sheets = playback ? [playback.golden, playback.actual].map((path) => makePicture(path, "")) : [];
        this.scrubber = make("input", "scrubber");
        this.clock = make("output", "");
        this.toggle = makeButton("quiet", () => this.setPlaying(!this.timer), "Play");
        this.timer = 0;
        this.frame = 0;
        const screens = this.sheets.map((sheet, i) => make("figure", "",
            make("figcaption", "", i === 0 ? SIDES.golden : SIDES.actual), make("div", "screen", sheet)));
        const plots = curves && make("div", "plots",
            ...curves.channels.map((channel) => this.makePlot(curves.seconds, channel)),
            make("div", "legend", makeLegendEntry("#00b7ff", SIDES.golden),
                 makeLegendEntry("#ff2d7a", SIDES.actual)));
        this.element = make("section", "player", make("div", "screens", ...screens, plots),
            playback && make("div", "transport", this.toggle, this.scrubber, this.clock));
        this.scrubber.type = "range";
        this.scrubber.max = String(this.seconds.length - 1);
        this.scrubber.setAttribute("aria-label", "Time in the clip");
        this.scrubber.oninput = () => {
            this.setPlaying(false);
            this.seek(this.scrubber.valueAsNumber);
        };
        this.seek(Math.max(this.seconds.findIndex((seconds) => seconds >= time), 0));
        this.setPlaying(!matchMedia("(prefers-reduced-motion: reduce)").matches);
    }

    /**
     * @param {number[]} seconds
     * @param {Channel} channel
     */
    makePlot(seconds, {id, name, golden, actual}) {
        const values = [...golden, ...actual];
        const low = Math.min(...values), high = Math.max(...values);
        const start = seconds[0], length = seconds[seconds.length - 1] - start || 1;
        const makeCurve = (/** @type {number[]} */ curve, /** @type {string} */ side) => makeSvg("polyline", {
            class: side,
            points: curve.map((value, i) =>
                `${100 * (seconds[i] - start) / length},${95 - 90 * (value - low) / (high - low || 1)}`).join(" "),
        });
        const line = makeSvg("line", {y1: 0, y2: 100});
        const plot = makeSvg("svg", {viewBox: "0 0 100 100", preserveAspectRatio: "none"});
        plot.append(makeCurve(golden, "golden"), makeCurve(actual, "actual"), line);
        this.cursors.push({line, start, length});
        const range = `${+low.toPrecision(3)} to ${+high.toPrecision(3)}, over ${timeInWords(length)}`;
        return make("figure", "plot",
                    make("figcaption", "", make("span", "", name && name !== id ? `${name} (${id})` : id),
                         make("span", "", range)), plot);
    }

    /** @param {number} frame */
    seek(frame) {
        this.frame = frame;
        const {columns = 1} = this.playback ?? {};
        for (const sheet of this.sheets) {
            sheet.style.width = `${100 * columns}%`;
            sheet.style.left = `${-100 * (frame % columns)}%`;
            sheet.style.top = `${-100 * Math.floor(frame / columns)}%`;
        }
        for (const {line, start, length} of this.cursors) {
            for (const end of ["x1", "x2"])
                line.setAttribute(end, String(100 * (this.seconds[frame] - start) / length));
        }
        this.scrubber.value = String(frame);
        fill(this.clock, timeInWords(this.seconds[frame]));
    }

    /** @param {boolean} isOn */
    setPlaying(isOn) {
        clearTimeout(this.timer);
        this.timer = 0;
        fill(this.toggle, isOn ? "Pause" : "Play");
        if (!isOn || this.seconds.length < 2)
            return;
        const pauseAtEnd = 0.4;
        const next = (this.frame + 1) % this.seconds.length;
        const wait = next > 0 ? this.seconds[next] - this.seconds[this.frame] : pauseAtEnd;
        this.timer = setTimeout(() => {
            this.seek(next);
            this.setPlaying(this.element.isConnected);
        }, 1000 * wait);
    }
}
