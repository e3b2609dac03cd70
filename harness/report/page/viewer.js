// The pictures of one case. The way of looking at them carries over from case to case.

const MODES = {side: "Side by side", slider: "Slider", blink: "Blink", diff: "Difference"};
const BACKDROPS = ["checks", "white", "grey", "black", "green"];
const MAX_ZOOM = 32;

/** @typedef {keyof typeof MODES} Mode */

const viewing = {mode: /** @type {Mode} */ ("side"), backdrop: BACKDROPS[0], outline: true, wipe: 50};

/**
 * @param {string | undefined} path
 * @param {string} label
 * @param {string} [classes]
 */
function makeLayer(path, label, classes = "") {
    if (!path)
        return undefined;
    return make("div", `layer ${classes}`, makePicture(path, label));
}

/**
 * @param {string} colour As outline.c or pixels.c draws it.
 * @param {string} meaning
 * @param {string} [shape]
 */
function makeLegendEntry(colour, meaning, shape = "") {
    const sample = make("i", shape);
    sample.style.background = colour;
    return make("span", "", sample, meaning);
}

/**
 * @param {Content} label
 * @param {string} title
 * @param {boolean} isOn
 * @param {() => void} action
 */
function makeChoice(label, title, isOn, action) {
    const choice = makeButton("", action, label);
    choice.title = title;
    choice.setAttribute("aria-pressed", String(isOn));
    return choice;
}

/** @param {Pose} pose */
function poseInWords(pose) {
    const most = 4;
    const settings = Object.entries(pose).map(([id, value]) => `${id}=${+value.toPrecision(4)}`);
    const rest = settings.length > most ? ` and ${settings.length - most} more` : "";
    return settings.slice(0, most).join(", ") + rest || "rest";
}

/** What a close-up's "before" was made from. */
const GOLDEN_SOURCES = {
    vertices: "stored vertices, with today's art",
    trace: "stored values, on today's rig",
    picture: "enlarged from the stored picture",
    art: "the art's mean colours, cell by cell",
    model: "",
    curve: "the stored value in the frames around its largest change, since no old picture shows it",
};

/** Gives the pictures the height that the window has left, so that they fit with their captions. */
function fitPictures() {
    const viewer = /** @type {HTMLElement | null} */ (document.querySelector(".viewer"));
    const pane = viewer?.querySelector(".pane")?.getBoundingClientRect();
    if (!viewer || !pane)
        return;
    const below = viewer.getBoundingClientRect().bottom - pane.bottom;
    const room = innerHeight - part("accept").offsetHeight - (pane.top + scrollY) - below - 8;
    viewer.style.setProperty("--room", `${Math.min(Math.max(room, 150), 640)}px`);
}

class Viewer {
    /** @param {Preview[]} previews */
    constructor(previews) {
        this.previews = previews;
        this.preview = previews[0];
        this.camera = {zoom: 1, x: 0.5, y: 0.5};
        this.zoomLabel = make("output", "");
        this.element = make("div", "viewer");
        new ResizeObserver(() => this.aim(this.camera)).observe(this.element);
        this.draw();
    }

    /** @param {Mode} mode */
    supports(mode) {
        const {golden, actual, diff} = this.preview;
        return mode === "side" || Boolean(mode === "diff" ? diff : golden && actual);
    }

    get mode() {
        return this.supports(viewing.mode) ? viewing.mode : "side";
    }

    get aspect() {
        return Math.min(Math.max((this.preview.width ?? 1) / (this.preview.height ?? 1), 0.5), 2);
    }

    /** @param {Partial<typeof viewing>} changes */
    change(changes) {
        Object.assign(viewing, changes);
        this.draw();
    }

    /** @param {Preview} preview */
    show(preview) {
        this.preview = preview;
        this.draw();
    }

    nextFrame() {
        this.show(this.previews[(this.previews.indexOf(this.preview) + 1) % this.previews.length]);
    }

    nextBackdrop() {
        const next = (BACKDROPS.indexOf(viewing.backdrop) + 1) % BACKDROPS.length;
        this.change({backdrop: BACKDROPS[next]});
    }

    /** @param {{zoom: number, x: number, y: number}} wanted The centre is in parts of a pane. */
    aim(wanted) {
        const zoom = Math.min(Math.max(wanted.zoom, 1), MAX_ZOOM);
        const inside = (/** @type {number} */ at) => Math.min(Math.max(at, 0.5 / zoom), 1 - 0.5 / zoom);
        this.camera = {zoom, x: inside(wanted.x), y: inside(wanted.y)};
        for (const [name, value] of Object.entries(this.camera))
            this.element.style.setProperty(`--${name}`, String(value));
        // Dropping pixels to shrink a picture would invent differences.
        const shown = (this.element.querySelector(".pane")?.clientWidth ?? 0) * devicePixelRatio;
        this.element.classList.toggle("sharp", zoom > 1 || shown >= (this.preview.width ?? Infinity));
        this.element.classList.toggle("zoomed", zoom > 1);
        fill(this.zoomLabel, `${+zoom.toFixed(1)}×`);
    }

    /**
     * @param {number} factor
     * @param {number} [across] The point that stays put, from the pane's centre.
     * @param {number} [down]
     */
    zoomBy(factor, across = 0, down = 0) {
        const {zoom, x, y} = this.camera;
        const shift = 1 / zoom - 1 / Math.min(zoom * factor, MAX_ZOOM);
        this.aim({zoom: zoom * factor, x: x + across * shift, y: y + down * shift});
    }

    zoomToChange() {
        const {focus, width = 1, height = 1} = this.preview;
        if (!focus)
            return;
        const [left, top, right, bottom] = focus;
        const paneWidth = Math.max(width, height * this.aspect);
        const paneHeight = paneWidth / this.aspect;
        const share = Math.max((right - left) / paneWidth, (bottom - top) / paneHeight);
        this.aim({zoom: Math.min(0.7 / share, MAX_ZOOM / 2),
                  x: 0.5 + (left + right - width) / 2 / paneWidth,
                  y: 0.5 + (top + bottom - height) / 2 / paneHeight});
    }

    /** @param {number} percent */
    wipeTo(percent) {
        viewing.wipe = Math.min(Math.max(percent, 0), 100);
        this.element.style.setProperty("--wipe", `${viewing.wipe}%`);
        this.element.querySelectorAll("input").forEach((range) => range.value = `${viewing.wipe}`);
    }

    /** @param {...Content} layers */
    makePane(...layers) {
        const pane = make("div", "pane", ...layers);
        const place = (/** @type {MouseEvent} */ event) => {
            const box = pane.getBoundingClientRect();
            return [(event.clientX - box.left) / box.width - 0.5,
                    (event.clientY - box.top) / box.height - 0.5];
        };
        pane.ondblclick = (event) => this.zoomBy(event.shiftKey ? 0.5 : 2, ...place(event));
        pane.onwheel = (event) => {
            if (!event.ctrlKey && !event.metaKey)
                return;
            event.preventDefault();
            this.zoomBy(Math.exp(-event.deltaY / 300), ...place(event));
        };
        pane.onpointerdown = (start) => {
            const {zoom, x, y} = this.camera;
            const [startX, startY] = place(start);
            const wipes = this.mode === "slider" && (zoom === 1 || start.target !== pane);
            pane.setPointerCapture(start.pointerId);
            pane.onpointermove = (event) => {
                const [across, down] = place(event);
                if (wipes)
                    this.wipeTo(100 * across + 50);
                else
                    this.aim({zoom, x: x - (across - startX) / zoom, y: y - (down - startY) / zoom});
            };
        };
        pane.onlostpointercapture = () => pane.onpointermove = null;
        return pane;
    }

    makeFigures() {
        const {golden, actual, diff} = this.preview;
        const outline = () => makeLayer(viewing.outline ? this.preview.outline : "", "", "outline");
        const titled = (/** @type {Content[]} */ captions, /** @type {Content[]} */ ...layers) =>
            make("figure", "", make("figcaption", "", ...captions), this.makePane(...layers));
        const difference = diff && titled(["Difference"], makeLayer(diff, "Difference"), outline());
        if (this.mode === "diff")
            return [difference];
        // Over the picture itself, the outline would hide what changed.
        if (this.mode === "side")
            return [golden && titled([SIDES.golden], makeLayer(golden, SIDES.golden)),
                    actual && titled([SIDES.actual], makeLayer(actual, SIDES.actual), !diff && outline()),
                    difference];
        const blinks = this.mode === "blink";
        const both = titled([make("span", blinks ? "blinks first" : "", SIDES.golden),
                             make("span", blinks ? "blinks" : "", SIDES.actual)],
                            makeLayer(golden, SIDES.golden),
                            makeLayer(actual, SIDES.actual, `covers ${blinks ? "blinks" : "wipes"}`),
                            outline(), !blinks && make("div", "divider"));
        if (!blinks) {
            const range = both.appendChild(make("input", "wipe"));
            range.type = "range";
            range.setAttribute("aria-label", `Where ${SIDES.golden} gives way to ${SIDES.actual}`);
            range.oninput = () => this.wipeTo(range.valueAsNumber);
        }
        return [both];
    }

    makeTools() {
        const modes = /** @type {Mode[]} */ (Object.keys(MODES)).map((mode, i) => {
            const choice = makeChoice(MODES[mode], `Key ${i + 1}`, mode === this.mode,
                                      () => this.change({mode}));
            choice.disabled = !this.supports(mode);
            return choice;
        });
        const frames = this.previews.map((one) =>
            makeChoice(one.gain ? "Exaggerated" : one.group === undefined ? `Frame ${one.frame}` : "Close-up",
                       "Next picture (f)", one === this.preview, () => this.show(one)));
        const backdrops = BACKDROPS.map((backdrop) => {
            const choice = makeChoice("", `Backdrop: ${backdrop} (b)`, backdrop === viewing.backdrop,
                                      () => this.change({backdrop}));
            choice.className = "swatch";
            choice.dataset.backdrop = backdrop;
            return choice;
        });
        const outline = makeChoice("Outline", "Outline what is to blame (o)", viewing.outline,
                                   () => this.change({outline: !viewing.outline}));
        const zooms = [makeChoice("−", "Zoom out (-)", false, () => this.zoomBy(0.5)), this.zoomLabel,
                       makeChoice("+", "Zoom in (+)", false, () => this.zoomBy(2)),
                       this.preview.focus && makeChoice("To change", "Zoom to the change (z)", false,
                                                        () => this.zoomToChange())];
        const sets = [modes, frames.length > 1 ? frames : [], this.preview.outline ? [outline] : [],
                      zooms, backdrops];
        return make("div", "tools",
                    ...sets.map((set) => set.length > 0 && make("div", "segments", ...set)));
    }

    makeLegend() {
        const {outline, object, shows_moves: showsMoves, diff, group} = this.preview;
        const ofOutline = [makeLegendEntry("#ff2d7a", object ? `meshes of ${object}` : "the meshes that change"),
                           showsMoves && makeLegendEntry("#00b7ff", "where they were"),
                           showsMoves && makeLegendEntry("#ffc400", "vertex moves")];
        const ofDifference = [makeLegendEntry("#eb0046", "differs", "area"),
                              makeLegendEntry("#eb6b46", "slightly", "area"),
                              !report.run.diff && group === undefined &&
                                  makeLegendEntry("#ffbe28", "within tolerance", "area")];
        const showsDifference = diff && (this.mode === "side" || this.mode === "diff");
        return make("div", "legend", ...(outline && viewing.outline ? ofOutline : []),
                    ...(showsDifference ? ofDifference : []));
    }

    draw() {
        const {frame, pose, pixels, time, alone, shapes, gain, group, focus, golden_from: source} = this.preview;
        const focused = [...this.element.querySelectorAll("button")].findIndex(
            (button) => button === document.activeElement);
        const caption = [group === undefined && `Frame ${frame}`,
                         pixels && `${counted(pixels, "pixel")} changed`,
                         time !== undefined ? `at ${timeInWords(time)}`
                                            : pose && source !== "curve" && `at ${poseInWords(pose)}`,
                         source && !focus && "no pixel differs here",
                         gain && `the difference is exaggerated ${gain} times`,
                         shapes ? "the meshes as flat shapes, since their art hides the change in this pose"
                                : alone && "the meshes alone, since others cover the change",
                         source && !shapes && GOLDEN_SOURCES[source] && `${SIDES.golden}: ${GOLDEN_SOURCES[source]}`];
        fill(this.element, this.makeTools(), make("div", "panes", ...this.makeFigures()),
             make("p", "legend caption", caption.filter(Boolean).join(" · ")), this.makeLegend());
        this.element.querySelectorAll("button")[focused]?.focus();
        this.element.dataset.backdrop = viewing.backdrop;
        this.element.style.setProperty("--aspect", String(this.aspect));
        this.wipeTo(viewing.wipe);
        fitPictures();
        this.aim(this.camera);
    }
}
