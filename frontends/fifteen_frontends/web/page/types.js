/**
 * @file The shape of what the server sends. `app/parts.py` and `app/view.py` explain the fields.
 *
 * @typedef {"n" | "s" | "e" | "w"} Direction The way that a tile goes.
 * @typedef {[number: number, time: number, name: string, values: any[]]} Command
 * @typedef {string | number} Value
 * @typedef {[x: number, y: number]} Point
 *
 * @typedef {{text: string, look: string, tone: string}} Text
 * @typedef {{action: string, label: string, values: Value[], icon: string, key: string, look: string, enabled: boolean, pressed: boolean | null}} Button
 * @typedef {{action: string, label: string, on: boolean, values: Value[], key: string}} Switch
 * @typedef {{value: string, label: string, note: string, enabled: boolean}} Option
 * @typedef {{action: string, label: string, options: Option[], value: string, look: string}} Choice
 * @typedef {{action: string, label: string, value: number, lowest: number, highest: number, look: string}} NumberField
 * @typedef {{label: string, button: string, text: string, action: string}} TextBox
 * @typedef {{caption: string, value: string, look: string}} Figure
 * @typedef {{action: string, label: string}} Thumbnail
 * @typedef {{label: string, share: number | null}} Progress
 * @typedef {[text: string, tone: string, icon: string, moment: number | null]} Cell
 * @typedef {[cells: Cell[], action: string, value: Value, current: boolean, button: Button | null]} Row
 * @typedef {{label: string, headings: string[], rows: Row[], empty: string, left: number, look: string}} Table
 * @typedef {{title: string, legend: string, extent: Point, labels: string[], series: Record<string, Point[]>, action: string}} Chart
 * @typedef {{headline: string, detail: string, tone: string, parts: Part[], caption: string, look: string}} Card
 * @typedef {{parts: Part[], look: string}} Group
 * @typedef {{kind: string}} Part Any of the above, by its name.
 *
 * @typedef {object} Goal
 * @property {number} width
 * @property {number[]} tiles
 * @property {number[]} faces Each tile's place among the colours.
 * @property {string[]} colours
 * @property {string[]} names Each tile's label, or none for plain numbers.
 * @property {number[]} open The cells that may hold anything.
 * @property {string} text The goal as text, if it has labels or open cells.
 *
 * @typedef {{kind: string, cell: number, tile: number, direction: Direction | ""}} Mark
 *
 * @typedef {object} Scene
 * @property {Goal} goal
 * @property {number[]} tiles Row by row, with 0 for the gap.
 * @property {number} slide_ms
 * @property {string | null} picture
 * @property {boolean} numbers
 * @property {boolean} is_goal
 * @property {Record<string, string>} labels
 * @property {Mark[]} marks
 * @property {number[]} finished_rows
 * @property {boolean} face_down
 * @property {boolean} turns_face_down
 * @property {string} cover
 * @property {"" | "tiles" | "cells"} input
 * @property {boolean} hover
 * @property {boolean} movable
 * @property {Record<string, Direction>} move_keys
 * @property {number[]} ghost
 *
 * @typedef {{name: string, text: string}} Download
 *
 * @typedef {[left: number, top: number, width: number, height: number]} Box
 * @typedef {[corners: Point[], piece: Box | null, text: string, look: string]} Spot
 * @typedef {{image: string, extent: Box, frame: Box, spots: Spot[], is_cut: boolean, handles: Point[], draggable: boolean}} Photo
 *
 * @typedef {object} View
 * @property {number} done The number of the last command that has run.
 * @property {string} route What the address shows after `#`.
 * @property {string} game
 * @property {number} round
 * @property {number} cursor
 * @property {Download | null} download
 * @property {number} import_megabytes
 * @property {{started: number | null, stopped: number | null, is_final: boolean}} clock
 * @property {string} screen
 * @property {string} title
 * @property {"side" | "page" | "bare"} layout
 * @property {Button[]} tools
 * @property {Part[]} top
 * @property {Part[]} panel
 * @property {Part[]} bar
 * @property {Scene | null} scene
 * @property {Photo | null} photo
 * @property {boolean} wants_image
 * @property {Card | null} question
 * @property {Button} zoom
 * @property {Record<string, string>} keys
 * @property {Record<string, string>} key_names
 * @property {boolean} awaits_key
 * @property {string} theme
 * @property {boolean} celebrating
 */
export {};
