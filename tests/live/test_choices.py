"""A field takes each of its choices as it is offered."""

from evening import Evening

from taverndice.live.messages import Message


def usual_value(field):
    return field.value or (field.choices[0][0] if field.choices else "1")


def test_every_choice_can_be_read_and_a_blank_one_leaves_its_key_out(db):
    night, blanks = Evening(db, 1), set()

    def read(keys):
        return Message.of(keys).command(night.tavern)

    for _ in range(15):
        for _ in range(8):
            night.step()
        night.catch_up()
        for _, action in night.offered:
            for field in (field for field in action.inputs if field.kind == "choice"):
                others = (other for other in action.inputs if other.required and other != field)
                usual = action.send | {other.name: usual_value(other) for other in others}
                for value, _ in field.choices:
                    command = read(usual | {field.name: value})
                    if value == "":
                        blanks.add((command.verb, field.name))
                        usual_without = {key: usual[key] for key in usual if key != field.name}
                        assert command == read(usual_without)
    assert blanks >= {("open", "place"), ("open", "house")}
