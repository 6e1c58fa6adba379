"""The smallest question that shows a model can be reached and can answer in JSON."""

from prgate.models.question import MalformedReply, Question, json_object


def _read(reply: str) -> None:
    if json_object(reply).get("ready") is not True:
        raise MalformedReply('it is not {"ready": true}')


GREETING = Question(
    'This is a connection test. Reply with exactly this JSON object: {"ready": true}\n',
    {
        "type": "object",
        "additionalProperties": False,
        "required": ["ready"],
        "properties": {"ready": {"type": "boolean"}},
    },
    _read,
)
