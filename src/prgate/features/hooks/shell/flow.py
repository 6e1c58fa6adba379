"""Walks a script's lists, conditions and loops. Where it cannot tell which way a script goes, it goes both."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from prgate.features.hooks.shell.expansion import Expansion
from prgate.features.hooks.shell.redirects import with_redirects
from prgate.features.hooks.shell.state import Effect, State, Surroundings, merged
from prgate.features.hooks.shell.syntax import (
    CaseStatement,
    Chain,
    Compound,
    For,
    Function,
    If,
    Node,
    Pipeline,
    Redirected,
    Simple,
    Subshell,
    While,
)
from prgate.features.hooks.shell.unknown import CannotTell, is_known, unknown

_MOST_WORK = 20_000
_MOST_DOUBTFUL_ROUNDS = 3


class Jump:
    """Where `exit`, `return`, `break` or `continue` lands, and the states that have jumped there."""

    def __init__(self, kind: str) -> None:
        self.kind = kind
        self.outcome = Effect()


class Flow:
    def __init__(self, surroundings: Surroundings) -> None:
        self.surroundings = surroundings
        self.work = 0
        self.last_captured = Effect()
        self._jumps: list[Jump] = []
        self._walkers: dict[type, Callable[[Any, State], Effect]] = {
            Simple: self.simple,
            Compound: self._block,
            Chain: self._chain,
            Pipeline: self._pipeline,
            Subshell: lambda node, state: self.in_subshell(lambda: self.run(node.body, state), state),
            Redirected: self._redirected,
            If: self._if,
            While: self._while,
            For: self._for,
            CaseStatement: self._case,
            Function: lambda node, state: Effect(state._replace(functions={**state.functions, node.name: node.body})),
        }

    def simple(self, node: Simple, state: State) -> Effect:
        raise NotImplementedError

    def run(self, node: Node, state: State | None) -> Effect:
        """The effect of one step. `state` is None for a step that is never reached."""
        if state is None:
            return Effect()
        self.spend(len(state.output) + 100 * (len(state.files) + len(state.variables)))
        return self._walkers[type(node)](node, state)

    def spend(self, characters: int) -> None:
        """Counts work against a limit, since an agent lets the command through when its hook runs out of time."""
        self.work += 1 + (characters >> 14)
        if self.work > _MOST_WORK:
            raise CannotTell("it has too many steps to follow")

    def expansion(self, state: State) -> Expansion:
        return Expansion(state, self.surroundings, self._capture)

    def in_subshell(self, action: Callable[[], Effect], outer: State) -> Effect:
        """Runs a step in a subshell. Its files and output last; its folder, variables and functions do not."""
        with self.landing("exit") as jump:
            outcome = action()
        return outcome.either(jump.outcome).each(
            lambda state: outer._replace(
                files=state.files,
                output=state.output,
                moved_by=state.moved_by,
                unsettled=state.unsettled,
                has_pushed=state.has_pushed,
            )
        )

    @contextmanager
    def landing(self, kind: str) -> Iterator[Jump]:
        self._jumps.append(Jump(kind))
        yield self._jumps[-1]
        self._jumps.pop()

    def jump(self, kind: str, outcome: Effect, levels: int = 1) -> Effect:
        """Follows `exit`, `return`, `break` or `continue`.

        None leaves a subshell, and one with nowhere to land does nothing, as in bash.
        """
        targets = []
        for jump in reversed(self._jumps):
            targets += [jump] * (jump.kind == kind)
            if jump.kind == "exit":
                break
        if not targets:
            return outcome
        target = targets[:levels][-1]
        target.outcome = target.outcome.either(outcome)
        return Effect()

    def _capture(self, script: Node, state: State) -> tuple[str, State]:
        self.last_captured = self.in_subshell(lambda: self.run(script, state._replace(output="")), state)
        after = self.last_captured.settled() or state._replace(output=unknown("a command that never ends"))
        return after.output, after._replace(output=state.output)

    def _block(self, node: Compound, state: State) -> Effect:
        outcome = Effect(state)
        for step in node.steps:
            outcome = self.run(step, outcome.settled())
        return outcome

    def _chain(self, node: Chain, state: State) -> Effect:
        outcome = Effect(state)
        for operator, step in node.steps:
            if operator == "&&":
                outcome = self.run(step, outcome.ok).either(outcome._replace(ok=None))
            else:
                outcome = self.run(step, outcome.any_failure()).either(Effect(outcome.ok))
        return outcome

    def _pipeline(self, node: Pipeline, state: State) -> Effect:
        *feeders, last = node.stages
        stdin = state.stdin
        for stage in feeders:
            output, state = self._capture(stage, state)
            state = state._replace(stdin=output)
        outcome = self.run(Subshell(last) if feeders else last, state)
        if feeders:
            outcome = outcome.each(lambda after: after._replace(stdin=stdin))
        return Effect(outcome.any_failure(), outcome.ok) if node.negated else outcome

    def _redirected(self, node: Redirected, state: State) -> Effect:
        return with_redirects(
            node.redirects, self.expansion(state), self.surroundings, lambda inner: self.run(node.body, inner)
        )

    def _if(self, node: If, state: State) -> Effect:
        condition = self.run(node.condition, state)
        return self.run(node.then, condition.ok).either(self.run(node.otherwise, condition.any_failure()))

    def _while(self, node: While, state: State) -> Effect:
        """A loop that reads known lines is followed line by line; any other until its state stops changing."""
        doubtful_rounds, left = 0, None
        with self.landing("break") as broken:
            while doubtful_rounds < _MOST_DOUBTFUL_ROUNDS:
                condition = self.run(node.condition, state)
                left = merged(left, condition.any_failure())
                after = self._round(node.body, condition.ok)
                if after is None:
                    break
                if not is_known(after.stdin) or after.stdin == state.stdin:
                    after, doubtful_rounds = merged(state, after) or after, doubtful_rounds + 1
                if after == state:
                    break
                state = after
        return Effect(left).either(broken.outcome)

    def _for(self, node: For, state: State) -> Effect:
        expansion = self.expansion(state)
        values = expansion.fields(node.words)
        current: State | None = expansion.state
        with self.landing("break") as broken:
            for value in values:
                # A hole may stand for any number of words, none included.
                for _ in range(1 if is_known(value) else _MOST_DOUBTFUL_ROUNDS - 1):
                    after = self._round(node.body, current and current.setting(node.name, value))
                    current = after if is_known(value) else merged(current, after)
        return Effect(current).either(broken.outcome)

    def _round(self, body: Node, state: State | None) -> State | None:
        with self.landing("continue") as skipped:
            outcome = self.run(body, state)
        return outcome.either(skipped.outcome).settled()

    def _case(self, node: CaseStatement, state: State) -> Effect:
        from fnmatch import fnmatchcase

        expansion = self.expansion(state)
        subject, outcome = expansion.text(node.subject), Effect()
        for words, body in node.arms:
            patterns = [expansion.pattern(word) for word in words]
            decidable = is_known(subject) and all(map(is_known, patterns))
            if "*" in patterns or (decidable and any(fnmatchcase(subject, pattern) for pattern in patterns)):
                return outcome.either(self.run(body, expansion.state))
            if not decidable:
                outcome = outcome.either(self.run(body, expansion.state))
        return outcome.either(Effect(expansion.state))
