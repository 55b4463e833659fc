"""The shape of an interface: a dict from the name of each part to a set of facts about it."""
import collections

JSON_TYPES = {bool: "boolean", int: "number", float: "number", str: "string", list: "array",
              dict: "object"}


class Shape(collections.defaultdict):
    def __init__(self):
        super().__init__(set)

    def add(self, name, *facts):
        self[name].update(facts)

    def add_json(self, source, value, path=""):
        """Adds each key with its type. A null has none, so it agrees with any."""
        self.add(f"JSON of {source}: {path or '.'}",
                 *([] if value is None else [JSON_TYPES[type(value)]]))
        if isinstance(value, dict):
            for key, member in value.items():
                self.add_json(source, member, f"{path}.{key}")
        elif isinstance(value, list):
            for item in value:
                self.add_json(source, item, path + "[]")
        return self

    def lost_in(self, later):
        """A sentence for each part that `later` lacks or has changed."""
        losses = []
        for name, facts in sorted(self.items()):
            if name not in later:
                losses.append(f"{name} is gone")
            elif facts and later[name] and facts != later[name]:
                losses.append(f"{name} was {sorted(facts)}, and is {sorted(later[name])}")
        return losses


def differences(old, new, path=""):
    """A sentence for each value of the JSON `old` that `new` lacks. It may have more keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [sentence for key in old
                for sentence in (differences(old[key], new[key], f"{path}.{key}") if key in new
                                 else [f"{path}.{key} is gone"])]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [sentence for index, pair in enumerate(zip(old, new))
                for sentence in differences(*pair, f"{path}[{index}]")]
    return [] if old == new else [f"{path} was {old!r}, and is {new!r}"]
