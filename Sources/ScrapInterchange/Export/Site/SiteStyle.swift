/// The style sheet of an exported site: a yellow ruled notepad.
///
/// One ruled background for the whole sheet would drift from the text after the first picture, and at any zoom where
/// a line is no whole number of pixels. So each block of text draws its own rules, out to both edges of the paper.
enum SiteStyle {
  static let text: String =
    [colours, paper, rules, prose, extensions, index, narrow, print].joined(separator: "\n\n") + "\n"

  /// The part that is about a note's own text.
  static let noteText: String = [rules, prose, extensions].joined(separator: "\n\n") + "\n"

  private static let colours: String = """
    :root {
      color-scheme: light dark;
      --line: 2rem; --margin: 4.25rem; --gutter: 1.5rem; --edge: 2.5rem;
      --desk: #e6dfd1; --paper: #fdf5b9; --under: #ebe09a; --card: #fffce6; --binding: #5b3a24; --stitch: #b08d63;
      --ink: #2b2519; --faint: #6d6344; --rule: #b4c2c8; --brown: #a9744a; --link: #1d5590; --done: #2f7040;
      --wash: #8a6d1c22; --shadow: #3a2a1040; --teal: #13706c; --amber: #96540a; --red: #b0301f; --violet: #733f9e;
      --sans: system-ui, -apple-system, "Segoe UI", Roboto, "Helvetica Neue", Arial, sans-serif;
    }
    @media screen and (prefers-color-scheme: dark) {
      :root {
        --desk: #141310; --paper: #2c291c; --under: #201e14; --card: #211f15; --binding: #3f2819; --stitch: #85653f;
        --ink: #efe7c4; --faint: #b0a67f; --rule: #414c52; --brown: #8d6240; --link: #96c3ee; --done: #8fcb96;
        --wash: #f5e08a1c; --shadow: #000a; --teal: #7ccfc8; --amber: #eab464; --red: #f29a8a; --violet: #cfa8f0;
      }
    }
    """

  private static let paper: String = """
    * { box-sizing: border-box; margin: 0; }
    [hidden] { display: none !important; }
    html { background: var(--desk); -webkit-text-size-adjust: 100%; text-size-adjust: 100%; }
    body {
      display: flex; flex-direction: column; max-width: 46rem; min-height: calc(100vh - 5rem); margin: 2.5rem auto;
      color: var(--ink); background: var(--paper); border-radius: .6rem .6rem .2rem .2rem;
      box-shadow: 0 4px 0 -1px var(--under), 0 5px 0 -1px var(--shadow), 0 8px 0 -3px var(--under),
        0 1rem 2.5rem var(--shadow);
      font: 1.125rem/var(--line) Charter, "Iowan Old Style", "Charis SIL", "Sitka Text", Cambria, Georgia, serif;
      overflow-wrap: anywhere;
    }
    nav {
      position: relative; z-index: 1; display: flex; gap: 1rem;
      padding: .6rem 1.25rem 1rem; color: #f4e6c8; border-radius: .6rem .6rem 0 0;
      background: linear-gradient(#ffffff1a, #00000026) var(--binding); box-shadow: 0 2px 4px var(--shadow);
      font: 600 .9rem/2rem var(--sans); letter-spacing: .02em;
    }
    nav::after { content: ""; position: absolute; inset: auto 0 .45rem; border-top: 1px dashed var(--stitch); }
    nav > :is(a, span) { overflow: hidden; color: inherit; white-space: nowrap; text-overflow: ellipsis; text-decoration: none; }
    nav > a::before { content: "\\2039\\a0\\a0"; }
    nav span a { color: inherit; text-decoration: none; }
    nav span { margin-left: auto; font-weight: 400; opacity: .85; }
    main {
      position: relative; isolation: isolate; display: flex; flex: 1; flex-direction: column; overflow: clip;
      padding: calc(var(--line) * 1.5) var(--edge) 0 calc(var(--margin) + var(--gutter));
    }
    main::before {
      content: ""; position: absolute; inset: 0 auto 0 calc(var(--margin) - 5px); width: 5px;
      border: solid var(--brown); border-width: 0 1px;
    }
    a { color: var(--link); text-decoration-thickness: 1px; text-underline-offset: .12em; }
    :focus-visible { outline: 2px solid var(--link); outline-offset: 2px; }
    """

  private static let rules: String = """
    main :is(p, summary, h1, h2, h3, h4, h5, h6, figure, ul, ol, li, blockquote, aside, article, .callout) { position: relative; }
    main :is(p, summary, h1, h2, h3, h4, h5, h6, figure)::before, main::after,
    :is(article, blockquote, aside, .callout) > *::after, .loose > li::after, #notes > li::after,
    li > .apart::after {
      background: linear-gradient(transparent calc(86% - 1px), var(--rule) 0 86%, transparent 0) 0 0 / 100% var(--line);
      background-repeat: round; pointer-events: none;
    }
    main :is(p, summary, h1, h2, h3, h4, h5, h6, figure)::before {
      content: ""; position: absolute; z-index: -1; inset: 0 -46rem;
    }
    :is(article, blockquote, aside, .callout) > * + *, .loose > li + li, li > .apart, #notes > li { margin-top: var(--line); }
    :is(article, blockquote, aside, .callout) > * + *::after, .loose > li + li::after, li > .apart::after, #notes > li::after {
      content: ""; position: absolute; z-index: -1; inset: auto -46rem 100%; height: var(--line);
    }
    :is(article, aside) > :is(h2, h3, h4, h5, h6, .details) + * { margin-top: 0; }
    :is(article, aside) > :is(h2, h3, h4, h5, h6, .details) + *::after { content: none; }
    main::after {
      content: ""; z-index: -1; flex: 1 0 calc(var(--line) * 2); margin: 0 -46rem; background-repeat: repeat;
    }
    /* Another font or size within a line must not make the line taller. */
    main :is(p, summary, h1, h2, h3, h4, h5, h6) *:not(.katex *) { line-height: 0; }
    """

  private static let prose: String = """
    h1 { font-size: 1.75rem; letter-spacing: -.01em; }
    h2 { font-size: 1.35rem; }
    h3, h4, h5, h6 { font-size: 1.125rem; }
    h4, h5, h6 { font-style: italic; }
    :target { scroll-margin-top: var(--line); }
    .details { color: var(--faint); font: .85rem/var(--line) var(--sans); }
    .details > * { margin-right: .5em; }
    .tag { padding: .15em .6em; color: var(--ink); background: var(--wash); border-radius: 1em; text-decoration: none; }
    .tag:hover, .tag[aria-current] { color: var(--paper); background: var(--ink); }
    .missing { color: var(--faint); text-decoration: underline dotted; }
    ul, ol { padding-left: 1.75rem; }
    li::marker { color: var(--faint); line-height: 0; }
    .task { list-style: none; }
    .task > p > input {
      appearance: none; position: absolute; top: .55rem; left: -1.75rem; width: 1rem; height: 1rem;
      border: 1.5px solid var(--faint); border-radius: .22rem;
    }
    .task > p > input:checked::after {
      content: ""; position: absolute; top: -.32rem; left: .32rem; width: .42rem; height: .9rem;
      border: solid var(--done); border-width: 0 .17rem .17rem 0; transform: rotate(40deg);
    }
    .task > p > input[data-mark]::after {
      content: attr(data-mark); display: block; color: var(--faint); font: 700 .7rem/.8rem var(--sans); text-align: center;
    }
    .task > p:has(> input:checked), .cancelled > p { color: var(--faint); }
    .cancelled > p { text-decoration: line-through; }
    blockquote, aside { padding-left: 1rem; border-left: 3px solid var(--brown); }
    blockquote { font-style: italic; }
    aside { border-left: 3px double var(--link); }
    code, samp, kbd, .formula { font-family: ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace; }
    code { font-size: .85em; }
    samp { color: var(--faint); font-size: .8rem; white-space: pre-wrap; }
    p code { padding: .1em .3em; background: var(--wash); border-radius: .25em; }
    :is(h1, h2, h3, h4, h5, h6) img { max-height: 1em; }
    figure { padding: .25rem 0 .5rem; }
    figure > :is(pre, div), figure img, video {
      background: var(--card); border-radius: .2rem; box-shadow: 0 0 0 1px var(--wash), 0 2px 5px -1px var(--shadow);
    }
    figure > :is(pre, div) { overflow-x: auto; overflow-wrap: normal; font-size: 1rem; line-height: 1.5; }
    pre { padding: .75rem 1rem; tab-size: 4; }
    figure :is(img, video, audio) { display: block; max-width: 100%; }
    figure img { border: .35rem solid #fffef6; background: #fffef6; }
    td img { min-width: 4rem; }
    hr { height: 1.25rem; margin: 0 35%; border: 0; border-bottom: 3px double var(--brown); }
    table { min-width: 100%; border-collapse: collapse; }
    th, td { padding: .4rem .8rem; text-align: start; vertical-align: top; }
    th { background: var(--wash); }
    td { border-top: 1px solid var(--wash); }
    .center { text-align: center; }
    .right { text-align: right; }
    """

  private static let extensions: String = """
    .callout {
      --tone: var(--link); padding: 0 .75rem 0 1rem; border-left: 3px solid var(--tone); border-radius: 0 .3rem .3rem 0;
      background: color-mix(in srgb, var(--tone) 9%, transparent);
    }
    .callout.tip { --tone: var(--teal); }
    .callout.success { --tone: var(--done); }
    .callout.warning { --tone: var(--amber); }
    .callout.danger { --tone: var(--red); }
    .callout.example { --tone: var(--violet); }
    .callout.quote { --tone: var(--faint); }
    .title { color: var(--tone); font: 600 1rem/var(--line) var(--sans); }
    summary { cursor: pointer; }
    summary::marker { line-height: 0; }
    main .callout > .title + *, main .anchor { margin-top: 0; }
    main .callout > .title + *::after, main .anchor::after { content: none; }
    .anchor { position: absolute; scroll-margin-top: 40vh; }
    .reference { font-family: var(--sans); font-size: .7em; scroll-margin-top: 40vh; }
    .reference + .reference::before { content: ","; }
    .reference a, .back { padding: 0 .1em; text-decoration: none; }
    .footnotes { font-size: .95rem; }
    .footnotes::before { content: ""; position: absolute; top: -.3rem; left: 0; width: 30%; border-top: 1px solid var(--brown); }
    kbd {
      padding: .05em .4em; font-size: .8em; background: var(--card); border: 1px solid var(--rule);
      border-bottom-width: 2px; border-radius: .25em;
    }
    .formula { font-size: .85em; white-space: pre-wrap; }
    .formula.typeset { font-size: 1em; white-space: normal; }
    div.formula { padding: .75rem 1rem; }
    .katex { font-size: 1.1em; }
    .katex-display { margin: 0; }
    pre .comment { color: var(--faint); font-style: italic; }
    pre :is(.string, .added) { color: var(--done); }
    pre .number { color: var(--amber); }
    pre .keyword { color: var(--violet); }
    pre .name { color: var(--link); }
    pre .removed { color: var(--red); }
    """

  private static let index: String = """
    #search {
      display: block; width: 100%; height: 2.5rem; margin: .25rem 0 .5rem; padding: 0 1rem; color: inherit;
      background: var(--card); border: 1px solid var(--rule); border-radius: 1.25rem; font: 1rem var(--sans);
    }
    .folder {
      display: inline-block; margin-right: .1em; padding: .15em .6em; color: var(--ink); background: var(--card);
      border: 1px solid var(--brown); border-radius: .15em .7em .15em .15em; line-height: 1.25rem; text-decoration: none;
    }
    .folder:hover, .folder[aria-current] { color: var(--paper); background: var(--ink); }
    .folder small { opacity: .75; }
    #tags { max-height: calc(var(--line) * 3); overflow-y: auto; scrollbar-width: thin; }
    #tags .tag { display: inline-block; margin-right: .1em; line-height: 1.25rem; }
    #notes { padding: 0; list-style: none; }
    #notes p { display: flex; gap: .75rem; align-items: baseline; height: var(--line); white-space: nowrap; }
    #notes p > * { overflow: hidden; line-height: var(--line); text-overflow: ellipsis; }
    #notes p > a { margin-right: auto; color: inherit; font-weight: 700; text-decoration: none; }
    #notes p > a:hover { color: var(--link); text-decoration: underline; }
    #notes p > small { flex: none; max-width: 45%; color: var(--faint); font-family: var(--sans); font-size: .8rem; }
    #notes p + p { color: var(--faint); font-size: 1rem; }
    #notes li:has(img) { padding-right: 5.75rem; }
    #notes img {
      position: absolute; top: .35rem; right: 0; width: 5rem; height: 3.3rem; object-fit: cover;
      border: 2px solid #fffef6; border-radius: .2rem; box-shadow: 0 1px 3px var(--shadow);
    }
    #notes .pinned::before {
      content: ""; position: absolute; top: .7rem; left: calc(-.35rem - var(--gutter) - var(--margin) / 2);
      width: .7rem; height: .7rem; background: #c4452f; border-radius: 50%; box-shadow: 1px 2px 2px var(--shadow);
    }
    mark { color: var(--ink); background: #f5b93166; border-radius: .15em; }
    """

  private static let narrow: String = """
    @media screen and (max-width: 46rem) {
      :root { --margin: 1.9rem; --gutter: .85rem; --edge: 1rem; }
      body { min-height: 100vh; margin: 0; font-size: 1.0625rem; box-shadow: none; }
      body, nav { border-radius: 0; }
      #notes a + small { display: none; }
    }
    """

  private static let print: String = """
    @media print {
      :root { color-scheme: light; --line: 1.5rem; --desk: #fff; --paper: #fff; --card: #fff; --ink: #000; }
      body { display: block; max-width: none; min-height: 0; margin: 0; font-size: 11pt; box-shadow: none; }
      main { display: block; padding: 0; overflow: visible; }
      nav, #finder, main::before, main::after, main :not(input)::before, main :not(input)::after {
        display: none !important;
      }
      a { color: inherit; }
      figure > :is(pre, div), figure img { border: 1px solid #bbb; box-shadow: none; font-size: 10pt; }
      pre { white-space: pre-wrap; overflow-wrap: anywhere; }
      .task > p > input { top: .25rem; }
      h1, h2, h3, h4, h5, h6, .details { break-after: avoid; }
      img, tr, #notes li { break-inside: avoid; }
    }
    """
}
