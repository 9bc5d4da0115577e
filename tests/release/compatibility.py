"""What would break a program that was written against an earlier OpenAPI document, command line or library."""


def broken_arguments(old, new, where):
    """`old` and `new` say whether each argument is required."""
    for name, was_required in old.items():
        if name not in new:
            yield f"{where}: {name} has gone"
        elif new[name] and not was_required:
            yield f"{where}: {name} is now required"
    for name, is_required in new.items():
        if is_required and name not in old:
            yield f"{where}: {name} is new and required"


def broken_surface(old, new):
    for route in old["routes"]:
        if route not in new["routes"]:
            yield f"the route {route} has gone"
    for part in ("commands", "library"):
        for name, arguments in old[part].items():
            if name not in new[part]:
                yield f"{name} has gone"
                continue
            yield from broken_arguments(arguments, new[part][name], name)
            positional = [each for each in arguments if not each.startswith(("*", "-"))]
            now_positional = [each for each in new[part][name] if not each.startswith(("*", "-"))]
            if now_positional[: len(positional)] != positional:
                yield f"{name}: the arguments are in another order"


class ApiComparison:
    def __init__(self, old, new):
        self.old = old
        self.new = new

    def breaks(self):
        for path, operations in self.old["paths"].items():
            for method, operation in operations.items():
                where = f"{method.upper()} {path}"
                if method in self.new["paths"].get(path, {}):
                    yield from self.broken_operation(operation, self.new["paths"][path][method], where)
                else:
                    yield f"{where} has gone"

    def broken_operation(self, old, new, where):
        yield from broken_arguments(required_parameters(old), required_parameters(new), where)
        old_body, new_body = old.get("requestBody", {}), new.get("requestBody", {})
        if new_body.get("required") and not old_body.get("required"):
            yield f"{where}: a body is now required"
        yield from self.broken_content(old_body, new_body, f"{where} body", is_input=True)
        for status, response in old["responses"].items():
            if status in new["responses"]:
                yield from self.broken_content(response, new["responses"][status], f"{where} {status}")
            else:
                yield f"{where}: status {status} has gone"

    def broken_content(self, old, new, where, is_input=False):
        for media_type, content in old.get("content", {}).items():
            if media_type in new.get("content", {}):
                new_schema = new["content"][media_type]["schema"]
                yield from self.broken_schema(content["schema"], new_schema, where, is_input)
            else:
                yield f"{where}: {media_type} has gone"

    def broken_schema(self, old, new, where, is_input):
        old, new = resolved(old, self.old), resolved(new, self.new)
        # A reply that could be anything may be given a type.
        if old.get("type") != new.get("type") and (is_input or "type" in old):
            yield f"{where}: its type has changed"
        if "default" in old and new.get("default") != old["default"]:
            yield f"{where}: its default has changed"
        for value in old.get("enum", []):
            if "enum" in new and value not in new["enum"]:
                yield f"{where}: the value {value} has gone"
        if "items" in old and "items" in new:
            yield from self.broken_schema(old["items"], new["items"], f"{where}[]", is_input)
        old_fields, new_fields = old.get("properties", {}), new.get("properties", {})
        yield from broken_arguments(required_fields(old, is_input), required_fields(new, is_input), where)
        for name in old_fields.keys() & new_fields.keys():
            yield from self.broken_schema(old_fields[name], new_fields[name], f"{where}.{name}", is_input)


def required_parameters(operation):
    return {each["name"]: each.get("required", False) for each in operation.get("parameters", [])}


def required_fields(schema, is_input):
    """A reply that promises more breaks nobody, so only an input's fields count as required."""
    required = schema.get("required", []) if is_input else []
    return {name: name in required for name in schema.get("properties", {})}


def resolved(schema, document):
    """A schema with its references followed. Of several alternatives, the first is the one that is not null."""
    for key in ("allOf", "oneOf"):
        if key in schema:
            return resolved(schema[key][0], document) | {name: schema[name] for name in schema if name != key}
    if "$ref" in schema:
        return resolved(document["components"]["schemas"][schema["$ref"].split("/")[-1]], document)
    return schema
