"""The wording of each family of sudoku techniques."""

from collections.abc import Iterator, Mapping

from bot.locales import Translator
from bot.views.sudoku.phrases import Phrases
from bot.views.sudoku.proofs import ChainWords, ProofWords
from games.sudoku.grid import UNITS_OF
from games.sudoku.logic import Step

_FISH = "x_wing swordfish jellyfish"
_MEMBERS = {
    "intersection": "pointing claiming",
    "naked_subset": "naked_pair naked_triple naked_quad",
    "hidden_subset": "hidden_pair hidden_triple hidden_quad",
    "fish": _FISH,
    "finned": " ".join(f"finned_{fish} sashimi_{fish}" for fish in _FISH.split()),
    "turbot": "skyscraper kite",
    "wing": "xy_wing xyz_wing",
    "rectangle": " ".join(f"unique_rectangle_{kind}" for kind in "1234"),
    "chain": "x_chain xy_chain grouped_chain als_chain empty_rectangle wxyz_wing als_xz",
}
FAMILIES = {technique: family for family, members in _MEMBERS.items() for technique in members.split()}
"""Techniques that are told alike. Any other is a family by itself."""


class StepWords(Phrases):
    """One step in one language. Each technique's module gives the order of its cells, digits and units."""

    def __init__(self, step: Step, t: Translator, letters: Mapping[int, str] | None = None) -> None:
        super().__init__(t, letters)
        self.step = step
        self.family = FAMILIES.get(step.technique, step.technique)
        self.cells = [self.name(cell) for cell in step.cells]
        self.digits = step.digits

    def nudge(self) -> str:
        family, units, digit = self.family, self.step.units, self.digits[0]
        match family:
            case "naked_single" if units:
                return self.say("where.last_blank", in_unit=self.inside(*units))
            case "hidden_single":
                return self.say("where.hidden_single", in_unit=self.inside(*units))
            case "naked_subset" | "hidden_subset":
                return self.say(
                    f"where.{family}", in_unit=self.inside(*units), **self.counted(len(self.cells))
                )
            case "intersection":
                return self.say("where.digit", digit=digit, in_unit=self.inside(units[0]))
            case "fish" | "finned":
                return self.say("where.digit", digit=digit, in_unit=self.inside(*units[: len(units) // 2]))
            case "turbot":
                return self.say("where.digit", digit=digit, in_unit=self.all_of(map(self.inside, units[:2])))
            case "chain":
                return ChainWords(self.t).nudge(self.step)
            case "w_wing":
                return self.say("where.w_wing", cells=self.all_of(self.cells[::3]))
            case "rectangle":
                return self.say("where.rectangle", cells=", ".join(sorted(self.cells[:4])))
            case _:
                return self.say(f"where.{family}", cell=self.cells[0], digit=digit)

    def reasons(self) -> Iterator[str]:
        """Each family has a method of its name."""
        yield from getattr(self, self.family)()

    def result(self) -> str:
        if self.step.place:
            return self.say("place", cell=self.full_name(self.step.cells[0]), digit=self.digits[0])
        cells_of: dict[int, list[str]] = {}
        for cell, digit in self.step.remove:
            cells_of.setdefault(digit, []).append(self.full_name(cell))
        digits_of: dict[str, list[int]] = {}
        for digit in sorted(cells_of):
            digits_of.setdefault(self.all_of(cells_of[digit]), []).append(digit)
        parts = (
            self.say("removal", digits=self.all_of(each), cells=cells) for cells, each in digits_of.items()
        )
        return self.say("remove", removals="; ".join(parts))

    def hidden_single(self) -> Iterator[str]:
        yield self.say("why.hidden_single", digit=self.digits[0], in_unit=self.inside(*self.step.units))

    def naked_single(self) -> Iterator[str]:
        cell, digit = self.cells[0], self.digits[0]
        if self.step.units:
            yield self.say("why.last_blank", cell=cell, digit=digit, in_unit=self.inside(*self.step.units))
        else:
            yield self.say("why.naked_single", cell=cell, digit=digit)

    def intersection(self) -> Iterator[str]:
        source, target = self.step.units
        yield self.say(
            "why.intersection",
            digit=self.digits[0],
            cells=self.any_of(self.cells),
            in_source=self.inside(source),
            in_target=self.inside(target),
            of_target=self.rest_of(target),
        )

    def naked_subset(self) -> Iterator[str]:
        [unit] = self.step.units
        yield self.say(
            f"why.{self.family}",
            cells=self.all_of(self.cells),
            digits=self.all_of(self.digits),
            any_digit=self.any_of(self.digits),
            **self.counted(len(self.cells)),
            in_unit=self.inside(unit),
            of_unit=self.rest_of(unit),
        )

    hidden_subset = naked_subset  # the same fields, in another sentence

    def fish(self) -> Iterator[str]:
        size = len(self.step.units) // 2
        yield self.say(
            "why.fish",
            digit=self.digits[0],
            cells=self.all_of(self.cells),
            **self.counted(size),
            in_bases=self.inside(*self.step.units[:size]),
            in_covers=self.inside(*self.step.units[size:]),
        )

    def finned(self) -> Iterator[str]:
        size, [digit] = len(self.step.units) // 2, self.digits
        bases, covers = self.step.units[:size], self.step.units[size:]
        fins = [cell for cell in self.step.cells if not set(UNITS_OF[cell]) & set(covers)]
        fields = {
            "digit": digit,
            "fins": self.any_of(map(self.name, fins)),
            "in_covers": self.inside(*covers),
        }
        yield self.say("why.finned", in_bases=self.inside(*bases), **fields)
        yield self.say("why.fin", of_box=self.rest_of(UNITS_OF[fins[0]][2]), **fields)
        yield self.say("why.no_fin", **self.counted(size), **fields)

    def turbot(self) -> Iterator[str]:
        (start, near, other, end), [digit] = self.cells, self.digits
        first, second, joint = self.step.units
        yield self.two_places(first, digit, start, near)
        yield self.two_places(second, digit, other, end)
        yield self.say("why.turbot", near=near, other=other, digit=digit, in_unit=self.inside(joint))
        yield self.one_of(digit, (start, end))

    def two_places(self, unit: int, digit: int, first: str, second: str) -> str:
        return self.say("why.two_places", in_unit=self.inside(unit), digit=digit, first=first, second=second)

    def wing(self) -> Iterator[str]:
        (pivot, *wings), (x, y, z) = self.cells, self.digits
        pivot_too = self.step.technique == "xyz_wing"
        yield self.say(
            "why.holds", cell=pivot, digits=self.any_of(sorted((x, y, z) if pivot_too else (x, y)))
        )
        for digit, wing in zip((x, y), wings, strict=True):
            yield self.say(
                "why.wing", digit=digit, wing=wing, options=self.any_of(sorted((digit, z))), result=z
            )
        yield self.one_of(z, self.cells if pivot_too else wings)

    def w_wing(self) -> Iterator[str]:
        (left, near, far, right), (x, z) = self.cells, self.digits
        yield self.say("why.w_wing", cells=self.all_of((left, right)), options=self.any_of(sorted((x, z))))
        yield self.two_places(self.step.units[0], x, near, far)
        for place, wing in ((near, left), (far, right)):
            yield self.say("why.w_case", place=place, wing=wing, digit=x, result=z)
        yield self.one_of(z, (left, right))

    def rectangle(self) -> Iterator[str]:
        kind, pair = self.step.technique[-1], sorted(self.digits[:2])
        floor_size = 3 if kind == "1" else 2
        floor, roof = self.cells[:floor_size], self.cells[floor_size:4]
        yield self.say("why.rectangle", cells=self.all_of(sorted(floor + roof)), digits=self.all_of(pair))
        yield self.say("why.floor", cells=self.all_of(floor), digits=self.any_of(pair))
        if kind == "1":
            yield self.say("why.rectangle_1", cell=roof[0])
        elif kind == "2":
            yield self.say("why.rectangle_2", cells=self.all_of(roof), digit=self.digits[2])
            yield self.one_of(self.digits[2], roof)
        else:
            yield self.roof_in_unit(kind, self.any_of(roof))

    def roof_in_unit(self, kind: str, roof: str) -> str:
        [unit] = self.step.units
        if kind == "4":
            locked, other = self.digits
            return self.say(
                "why.rectangle_4", roof=roof, locked=locked, other=other, in_unit=self.inside(unit)
            )
        return self.say(
            "why.rectangle_3",
            roof=roof,
            partners=self.all_of(self.cells[4:]),
            any_digit=self.any_of(self.digits[2:]),
            **self.counted(len(self.digits[2:])),
            in_unit=self.inside(unit),
            of_unit=self.rest_of(unit),
        )

    def bug(self) -> Iterator[str]:
        yield self.say("why.bug", cell=self.cells[0], digit=self.digits[0])

    def chain(self) -> Iterator[str]:
        return ChainWords(self.t, self.letters).chain(self.step)

    def contradiction(self) -> Iterator[str]:
        if proof := self.step.proof:
            if proof.depth > 1:
                yield self.say("proof.nested")
            yield from ProofWords(self.t, self.letters).proof(proof)
