// The list of causes, and the cases and pictures of the chosen one.

/** @param {Group} group */
function sectionOf(group) {
    if (!fails(group.outcome))
        return "Not failing";
    const sections = {error: "Errors", new: "New", orphan: "Orphans", changed: "Changed"};
    return group.visibility ? VISIBILITIES[group.visibility]
                            : sections[/** @type {keyof typeof sections} */ (group.outcome)];
}

/** @param {Row[]} rows */
function extentInWords(rows) {
    const models = new Set(rows.map((row) => row.model)).size;
    return `${counted(rows.length, "case")} in ${models > 1 ? counted(models, "model") : rows[0].model}`;
}

/** @param {Row} row */
function framesInWords({frames = 0, failed_frames: failed = 0}) {
    if (frames === 0)
        return "";
    return failed > 0 ? `${figure(failed)} of ${counted(frames, "frame")} changed`
                      : counted(frames, "frame");
}

/**
 * @param {Group} group
 * @param {Content} elsewhere
 */
function makeCauseHeading(group, elsewhere) {
    const {cause, outcome, visibility} = group;
    const tags = [...new Set([cause?.kind, cause?.object_kind])];
    return make("div", "cause", make("h2", "", group.message),
                make("div", "tags",
                     visibility ? make("span", `tag ${visibility}`, VISIBILITIES[visibility])
                                : make("span", `tag outcome ${outcome}`, outcomeLabel(outcome)),
                     ...tags.map((tag) => tag && make("span", "tag", tag)),
                     make("span", "faint", extentInWords(group.rows)), elsewhere));
}

/** @param {Cause | undefined} cause */
function makeMembers(cause) {
    const members = cause?.members ?? [];
    if (members.length === 0)
        return undefined;
    const count = Math.max(cause?.member_count ?? 0, members.length);
    const list = make("ul", "");
    new PagedList(list, members, (member) => [make("li", "", member.message)], 25);
    return make("section", "members", make("h3", "", `Made up of ${counted(count, "edit")}`), list,
                count > members.length && make("p", "faint", `and ${figure(count - members.length)} more`));
}

/** @param {Cause | undefined} cause */
function drawablesInWords(cause) {
    const listed = cause?.drawables ?? [];
    const others = (cause?.drawable_count ?? 0) - listed.length;
    return listed.join(", ") + (others > 0 ? ` and ${others} more` : "");
}

class CauseBrowser {
    /** @param {(group: Group, model?: string) => void} reveal Shows a cause that is hidden now. */
    constructor(reveal) {
        this.reveal = reveal;
        /** @type {Group[]} */
        this.groups = [];
        this.groupIndex = 0;
        this.rowIndex = 0;
        /** @type {PagedList<Group> | undefined} */
        this.groupList = undefined;
        /** @type {PagedList<Row> | undefined} */
        this.rowList = undefined;
        /** @type {Viewer | undefined} */
        this.viewer = undefined;
        /** @type {Player | undefined} */
        this.player = undefined;
        this.caseView = make("div", "case");
    }

    /** @returns {Row[]} */
    get rows() {
        return this.groups[this.groupIndex]?.rows ?? [];
    }

    /** @param {number} [index] Of one case; by default all. */
    toggleTick(index) {
        const group = this.groups[this.groupIndex];
        if (group)
            toggleTicks([index === undefined ? group : {...group, rows: [group.rows[index]]}]);
    }

    /** @param {Group[]} groups */
    list(groups) {
        this.groups = groups;
        this.viewer = this.player = undefined;
        fill(part("detail"));
        fill(part("groups"), groups.length === 0 && make("p", "empty", "No case matches."));
        this.groupList = new PagedList(part("groups"), groups, (group, index) => {
            const opens = index === 0 || sectionOf(groups[index - 1]) !== sectionOf(group);
            const about = [group.cause?.kind ?? outcomeLabel(group.outcome), extentInWords(group.rows)];
            const item = make("div", "item", makeTickBox([group], group.message),
                makeButton("", () => this.chooseGroup(index), make("span", "title", group.message),
                           make("small", "", make("span", `dot ${group.visibility ?? group.outcome}`), about.join(" · "))));
            return opens ? [make("h3", "", sectionOf(group)), item] : [item];
        });
        this.chooseGroup(0);
    }

    /** @param {number} index */
    chooseGroup(index) {
        const group = this.groups[index];
        if (!group || !this.groupList)
            return;
        this.groupIndex = index;
        const item = this.groupList.mark(index);
        const list = part("groups");
        // Not scrollIntoView, which would move the whole page too.
        const shownHeight = Math.min(list.clientHeight,
                                     innerHeight - list.getBoundingClientRect().top - 70);
        list.scrollTop = Math.min(item.offsetTop - 40, Math.max(
            list.scrollTop, item.offsetTop + item.offsetHeight - shownHeight));
        const cases = make("div", "cases panel", make("h3", "", extentInWords(group.rows)));
        this.rowList = new PagedList(cases, group.rows, (row, i) => [
            make("div", "item", makeTickBox([{...group, rows: [row]}], caseId(row)),
                 makeButton("", () => this.openRow(i), make("code", "", caseId(row)),
                            make("small", "", framesInWords(row)))),
        ]);
        const countModels = (/** @type {Group} */ {rows}) => new Set(rows.map((row) => row.model)).size;
        const others = group.cause ? countModels(allGroups[group.place]) - countModels(group) : 0;
        const elsewhere = others > 0 &&
            makeButton("link", () => this.reveal(group), `Also in ${counted(others, "other model")}`);
        fill(part("detail"), make("div", "panel", makeCauseHeading(group, elsewhere), this.caseView,
                                  makeMembers(group.cause)), cases);
        this.chooseRow(0);
    }

    /** @param {number} index */
    openRow(index) {
        this.chooseRow(index);
        this.caseView.scrollIntoView({block: "nearest"});
    }

    /**
     * Accepting a case accepts all its causes, so they are shown with it.
     * @param {Row} row
     * @param {Group} shown
     */
    makeOtherCauses(row, shown) {
        const most = 8;
        const others = (row.groups ?? []).map((index) => allGroups[index])
            .filter((group) => group.place !== shown.place);
        const items = others.slice(0, most).map(
            (group) => make("li", "", makeButton("", () => this.reveal(group, row.model), group.message)));
        return others.length > 0 && make("ul", "", ...items,
            others.length > most && make("li", "faint", `and ${others.length - most} more`));
    }

    /** @param {number} index */
    chooseRow(index) {
        const group = this.groups[this.groupIndex];
        const row = this.rows[index];
        if (!row)
            return;
        this.rowIndex = index;
        this.rowList?.mark(index);
        // With this cause's outline, where it has one, in place of the likeliest's.
        const frames = (row.previews ?? []).filter((preview) => preview.group === undefined).map(
            (preview) => ({...preview, ...preview.outlines?.find((one) => one.object === group.cause?.object)}));
        // The close-up leads, but for one who picks another case to see that case's own frames.
        const [closeUp] = closeUpsOf(group, row.model);
        const stills = closeUpsOf(group, row.model).filter((one) => one.actual);
        const leads = closeUp && (row.previews?.includes(closeUp) || index === 0);
        const previews = leads ? [...stills, ...frames] : [...frames, ...stills];
        this.viewer = previews.length > 0 ? new Viewer(previews) : undefined;
        this.player = closeUp?.playback || closeUp?.curves ? new Player(closeUp) : undefined;
        const isLikeliest = !row.groups || row.groups[0] === group.place;
        const facts = makeFacts([
            ["Case", make("span", "", make("code", "", caseId(row)), " ",
                          make("span", "faint", framesInWords(row)))],
            ["Here", isLikeliest && row.message !== group.message && row.message],
            ["Note", row.remarks?.join("; ")],
            ["Pictures", row.previews_in &&
                `Left out of the page, as so many cases fail. They are in ${row.previews_in}`],
            ["File", group.cause?.file],
            ["Part", group.cause?.part],
            ["Drawables", drawablesInWords(group.cause)],
            ["Other causes", this.makeOtherCauses(row, group)],
        ]);
        fill(this.caseView,
             this.viewer?.element, this.player?.element, ...(closeUp?.art ?? []).map(makeRepaint),
             facts);
        fitPictures();
    }
}
