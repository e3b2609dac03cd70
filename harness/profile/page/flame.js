// The tree of objects, each as wide as its time together with that of all below it.

class FlameView {
    /** @param {ObjectCost[]} objects */
    constructor(objects) {
        /** @type {Map<number | undefined, ObjectCost[]>} */
        this.children = new Map();
        for (const object of [...objects].sort((a, b) => b.total_ns - a.total_ns)) {
            const siblings = this.children.get(object.parent) ?? [];
            siblings.push(object);
            this.children.set(object.parent, siblings);
        }
        this.byIndex = new Map(objects.map((object) => [object.index, object]));
        this.totalNs = objects.reduce((sum, object) => sum + object.ns, 0);
        // There are more kinds than colours, so the costliest choose first.
        /** @type {Map<string, number>} */
        const kindNs = new Map();
        objects.filter((object) => object.total_ns > 0)
            .forEach(({kind, ns}) => kindNs.set(kind, (kindNs.get(kind) ?? 0) + ns));
        this.kinds = [...kindNs].sort((a, b) => b[1] - a[1]).map(([kind]) => kind);
        this.boxes = make("div", "flame");
        this.readout = make("p", "readout");
        this.element = make("div", "", this.boxes, this.readout,
            make("div", "legend", ...this.kinds.map((kind) => makeKeyed(this.toneOf(kind), kind))));
        this.zoomTo(undefined);
    }

    /** @param {string} kind */
    toneOf(kind) {
        return seriesClass(this.kinds.includes(kind) ? this.kinds.indexOf(kind) : SERIES_COLOURS);
    }

    /** @param {ObjectCost | undefined} object */
    describe(object) {
        if (!object)
            return `All objects: ${duration(this.totalNs)}`;
        return `${object.id}${object.name ? ` (${object.name})` : ""}, ${object.kind}: ` +
               `${duration(object.ns)} of its own, ${duration(object.total_ns)} with all below it ` +
               `(${percentage(object.total_ns / this.totalNs)}); ` +
               `${threeDigits(object.points)} points, ${threeDigits(object.keyforms)} keyforms`;
    }

    /**
     * @param {ObjectCost | undefined} object The whole model if there is none.
     * @param {number} level
     * @param {number} start As a fraction of the view, like `width`.
     * @param {number} width
     */
    addBox(object, level, start, width) {
        const narrowestLabelled = 0.03;
        const box = makeButton(this.toneOf(object?.kind ?? ""), () => this.zoomTo(object),
                               width > narrowestLabelled && (object?.id ?? this.describe(object)));
        box.style.cssText = `--level: ${level}; left: ${100 * start}%; width: ${100 * width}%`;
        box.setAttribute("aria-label", this.describe(object));
        box.onpointerenter = box.onfocus = () => fill(this.readout, this.describe(object));
        this.boxes.append(box);
        return box;
    }

    /** @param {ObjectCost | undefined} focus */
    zoomTo(focus) {
        const narrowest = 0.001;
        const levelOf = (/** @type {ObjectCost | undefined} */ object) => (object?.depth ?? -1) + 1;
        fill(this.boxes);
        fill(this.readout, focus && this.describe(focus));
        for (let above = focus; above;) {
            above = this.byIndex.get(above.parent ?? -1);
            this.addBox(above, levelOf(above), 0, 1).classList.add("above");
        }
        const viewNs = focus?.total_ns ?? this.totalNs;
        const waiting = [{object: focus, start: 0, width: 1}];
        for (let {object, start, width} of waiting) {
            this.addBox(object, levelOf(object), start, width);
            for (const child of this.children.get(object?.index) ?? []) {
                const share = child.total_ns / viewNs;
                if (share > narrowest)
                    waiting.push({object: child, start, width: share});
                start += share;
            }
        }
        const deepest = waiting[waiting.length - 1].object;
        this.boxes.style.setProperty("--levels", String(levelOf(deepest) + 1));
    }
}
