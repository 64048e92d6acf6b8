"""Documents whose citations are easy to get wrong, each with the keys that it cites.

The bibliography has none of those keys, so they are what citevet, and the real program, must miss.
"""

BIBLIOGRAPHY = "@book{known, author = {Varga, I.}, title = {Moss}, publisher = {P}, year = 2019}\n"


def latex(body, preamble="", biblatex=False, **files):
    head = (r"\usepackage{biblatex}\addbibresource{refs.bib}" if biblatex
            else r"\usepackage[numbers]{natbib}")
    end = r"\printbibliography" if biblatex else r"\bibliographystyle{plainnat}\bibliography{refs}"
    text = (f"\\documentclass{{article}}{head}\n{preamble}\n\\begin{{document}}\n\\cite{{known}}\n"
            f"{body}\n{end}\n\\end{{document}}\n\\cite{{after}}\n")
    return {"main.tex": text, **{name.replace("_", ".").replace("..", "/"): text
                                 for name, text in files.items()}}


def markdown(body, head=""):
    return {"main.md": f"---\nbibliography: refs.bib\n{head}---\n\n{body}\n"}


def typst(body, **files):
    return {"main.typ": f'{body}\n\n#bibliography("refs.bib")\n',
            **{name.replace("_", ".").replace("..", "/"): text for name, text in files.items()}}


LATEX = [
    (latex("\\citep[see][p.~3]{a, b}\\Citet*{c}\\cite {d,% e\n f}\\nocite{g}"), "a b c d f g"),
    (latex("50\\% \\cite{a} % \\cite{b}\n\\\\% \\cite{c}"), "a"),
    (latex(r"\footnote{\cite{a}}\citep[1 {[sic]}]{b} \citetext{see \citealp{c}}"), "a b c"),
    (latex(r"\verb|\cite{a}| \verb+%+ \cite{b} \string\cite{c} \url{x%20y} \cite{d}",
           r"\usepackage{url}"), "b d"),
    (latex("\\begin{verbatim}\n\\cite{a}\\end{document}\n\\end{verbatim}\\cite{b}"), "b"),
    (latex("\\lstinline|\\cite{a}| \\lstinline{x%} \\cite{b}\n"
           "\\begin{code}\n\\cite{c}\n\\end{code}",
           r"\usepackage{listings}\lstnewenvironment{code}{}{}"), "b"),
    (latex("\\begin{aside}\n\\cite{a}\n\\end{aside}\n\\cite{b}",
           r"\usepackage{verbatim}\newenvironment{aside}{\comment}{\endcomment}"), "b"),
    (latex(r"|\cite{a}%| \cite{b}", r"\usepackage{shortvrb}\MakeShortVerb{\|}"), "b"),
    (latex(r"\iffalse \cite{a} \ifx\a\b \fi \cite{b} \input{gone} \else \cite{c} \fi \cite{d}"),
     "c d"),
    (latex("\\iftrue \\cite{a} \\else \\cite{b} \\fi \\if0\n\\cite{c}\\fi $a \\iff b$ \\cite{d}"),
     "a d"),
    (latex(r"\iflong \cite{a} \else \cite{b} \fi \ifdraft \cite{c}\input{gone} \else \cite{d} \fi",
           r"\newif\iflong \longtrue \newif\ifdraft"), "a d"),
    (latex(r"\ifold \cite{a} \fi \cite{b}", r"\let\ifold\iffalse"), "b"),
    (latex(r"\see{a} \see[7]{b,c} \eg{d} \both{e}{f}",
           r"\newcommand{\see}[2][1]{\citep[p.~#1]{#2}} \newcommand\eg{\citep[e.g.][]}"
           r"\def\both#1#2{\see{#1} and \cite{#2}}"), "a b c d e f"),
    (latex(r"\bert \hide{\cite{b}} \new{\cite{c}} \cite{\key} \ref{x}",
           r"\newcommand{\bert}{BERT \cite{a}} \newcommand{\gpt}{\cite{z}} \def\key{d}"
           r"\newcommand{\hide}[1]{} \newcommand{\new}[1]{\emph{#1}}"), "a c d"),
    (latex(r"\src*[3]{a} \cite{b} \q{c}",
           r"\NewDocumentCommand{\src}{s O{1} m}{\citep[#2]{#3}} \let\old\cite"
           r"\renewcommand{\cite}[1]{\old{#1}} \let\q\citet"), "a b c"),
    (latex(r"\citeurl{example.org} \cite{a}", r"\newcommand{\citeurl}[1]{\texttt{#1}}"), "a"),
    (latex(r"\input{parts/one} \input two \chap{three} \input{\dir/Four} \InputIfFileExists{no}{}{}"
           r"\IfFileExists{no.tex}{\input{no}}{}",
           r"\input{glyphtounicode} \newcommand{\dir}{parts}"
           r"\newcommand{\chap}[1]{\include{\dir/#1}}",
           parts__one_tex="\\cite{a}\\endinput\n\\cite{z}", two_tex=r"\cite{b}",
           parts__three_tex=r"\cite{c}", parts__four_tex=r"\cite{d}"), "a b c d"),
    (latex(r"\input{one} \mine{b}", r"\usepackage{own}\makeatletter\def\input@path{{parts/}}",
           own_sty=r"\newcommand{\mine}[1]{\citep{#1}} \newcommand{\unused}{\cite{z}}",
           parts__one_tex=r"\cite{a}"), "a b"),
    (latex(r"\cite{Known}"), "Known"),
    (latex(r"\cites(see)()[1]{a}[2]{b} \Textcite{c} \footfullcite{d} \volcite{3}[7]{e}"
           r"\cite{KNOWN}",
           biblatex=True), "a b c d e KNOWN"),
]

MARKDOWN = [
    (markdown("[see @a, p. 3; -@b] @c says @{d;e} and @f.g. @h--i, @doi:10.1/j?"),
     "a b c d;e f.g h doi:10.1/j"),
    (markdown("ilse@example.org end.@a \\@b x-@c *x*@d (@e) é@f @ünal2020 “@g” ...@h _@i_"),
     "c e ünal2020 g h i_"),
    (markdown("`@a` ``x ` @b`` `open @c\n\n` @d"), "c d"),
    (markdown("```\n@a\n\n```\n\n~~~~ {.c}\n~~~\n@b\n~~~~\n@c\n\n    @d\n\ntext\n    @e"), "c e"),
    (markdown("- one\n\n    @a\n\n      @b\n\n  ```\n  @c\n  ```\n1. two\n\n    @d\n\nend\n\n\t@e"),
     "a d"),
    (markdown("> @a\n>\n>     @b\n>\n> ```\n> @c\n> ```\n\nterm\n:   @d\n\n    @e"), "a d e"),
    (markdown("$x@a$ $ @b $ costs $5 @c and $6\n\n$$\n@d\n$$"), "b c"),
    (markdown("<!-- @a\n\n@b --> @c <x@d.org> <https://m.org/@e> <a href='/@f'>@g</a> 1 < @h > 0"
              "\n\n<pre>\n@i\n</pre>\n\n<style>\n\n@media {}\n</style>"), "c g h"),
    (markdown("[@a](https://m.org/@b) https://m.org/@c ![@d](x@e.png '@f'){title='@g'}\n\n"
              "[x]: https://m.org/@h"), "a c d"),
    (markdown("(@one) First.\n(@two) Second [@a].\n\nAs (@one) and @two show."), "a"),
    (markdown("x[^1] y^[@a]\n\n[^1]: @b\n\n    @c\n\n[^2]: @d\n\n@e"), "a b c e"),
    (markdown("\\cite{a} \\textbf{@b} @c\n\n\\begin{table}\n\n@d\n\\end{table}"), "c"),
    (markdown("@d @inline", "title: 'On @a'\nabstract: |\n  See [@b].\nsubtitle: '@c'\n"
                            "references:\n- id: inline\n  title: Here\n"), "a b c d"),
    (markdown("# On @a {#sec}\n    @b\n\n| x | y |\n|---|---|\n| @c | `@d` |\n\n: From @e"),
     "a c e"),
]

TYPST = [
    (typst('@a. @b[p. 7] @c:d: @e- ilse@f "@g" \\@h #cite(<i>) #cite(label("j/k"), form: "prose")'),
     "a b c:d e- f g i j/k"),
    (typst("`@a` ```c\n@b ` ``` // @c\n/* /* @d */ @e */ https://m.org/@f @g `` @h"), "g h"),
    (typst('#set heading(numbering: "1")\n= One <one>\n@one @two @a\n#include "parts/two.typ"',
           parts__two_typ='= Two <two>\n#include "three.typ"', parts__three_typ="@b"), "a b"),
    (typst('#let mail = "x@a"\n#link("mailto:x@b")[@c] #emph[see [x] @d]. "@e" #{ "@f"; [@g] }'),
     "c d e g"),
    (typst('$x @ a "@b" #[@c]$ #if true [@d] else [] @e\n#if false [@f]\n#for x in (1,) [@g] "@h"'),
     "c d e g h"),
    (typst('#import "own.typ": note\n#note #figure([], caption: [From @b]) #text(\n"@c"\n) @d',
           own_typ="#let note = [@a]"), "a b d"),
    (typst('#set heading(numbering: "1")\n#[= One #label("one")]\n#ref(<one>) #ref(<a>) @Known'),
     "a Known"),
]

CASES = LATEX + MARKDOWN + TYPST


def write(folder, files):
    """Returns the name of the first file."""
    for name, text in {"refs.bib": BIBLIOGRAPHY, **files}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return next(iter(files))
