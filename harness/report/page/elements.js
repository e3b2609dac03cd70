// Making elements. Text from a run only ever becomes text nodes, never markup.

/** Characters that are invisible, or that reorder the text around them. */
const UNPRINTABLE = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** @param {string} text */
function printable(text) {
    return text.replace(UNPRINTABLE, (character) => {
        const code = character.charCodeAt(0).toString(16).toUpperCase();
        return character < "\x80" ? `\\x${code.padStart(2, "0")}` : `\\u${code.padStart(4, "0")}`;
    });
}

/** @typedef {Node | string | false | undefined} Content */

/**
 * @param {Element} parent
 * @param {...Content} contents
 */
function fill(parent, ...contents) {
    parent.replaceChildren(
        ...contents.flatMap((one) => (!one ? [] : typeof one === "string" ? printable(one) : one)));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} classes
 * @param {...Content} contents
 */
function make(tag, classes, ...contents) {
    const made = document.createElement(tag);
    if (classes)
        made.className = classes;
    fill(made, ...contents);
    return made;
}

/**
 * @param {string} classes
 * @param {() => void} action
 * @param {...Content} contents
 */
function makeButton(classes, action, ...contents) {
    const made = make("button", classes, ...contents);
    made.onclick = action;
    return made;
}

/** @param {[string, Content][]} facts Those without a value are left out. */
function makeFacts(facts) {
    return make("dl", "facts", ...facts.flatMap(
        ([term, value]) => (value ? [make("dt", "", term), make("dd", "", value)] : [])));
}

/** @param {string} id */
function part(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {number} count */
function figure(count) {
    return count.toLocaleString("en");
}

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
    return `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * A list that makes its elements a page at a time, so that its length costs nothing.
 * @template Item
 */
class PagedList {
    /**
     * @param {HTMLElement} parent
     * @param {Item[]} items
     * @param {(item: Item, index: number) => HTMLElement[]} render Ends with the item's own element.
     */
    constructor(parent, items, render) {
        this.parent = parent;
        this.items = items;
        this.render = render;
        /** @type {HTMLElement[]} */
        this.made = [];
        this.more = makeButton("more", () => this.grow());
        this.grow();
    }

    grow() {
        const pageSize = 50;
        for (const item of this.items.slice(this.made.length, this.made.length + pageSize)) {
            const elements = this.render(item, this.made.length);
            this.parent.append(...elements);
            this.made.push(elements[elements.length - 1]);
        }
        const left = this.items.length - this.made.length;
        fill(this.more, `Show more (${figure(left)} left)`);
        if (left > 0)
            this.parent.append(this.more);
        else
            this.more.remove();
    }

    /** @param {number} index */
    mark(index) {
        while (this.made.length <= index && this.made.length < this.items.length)
            this.grow();
        this.made.forEach((made, i) => made.setAttribute("aria-current", String(i === index)));
        return this.made[index];
    }
}
