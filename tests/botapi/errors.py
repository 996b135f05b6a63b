"""The errors that the API answers with."""

from http import HTTPStatus


class ApiError(Exception):
    def __init__(self, status, description="", *, blame=False, **parameters):
        phrase = HTTPStatus(status).phrase
        self.status = status
        self.description = f"{phrase}: {description}" if description else phrase
        self.blame = blame  # a correct bot would not have made the call
        self.parameters = parameters
        super().__init__(self.description)

    def json(self):
        body = {"ok": False, "error_code": self.status, "description": self.description}
        return body | {"parameters": self.parameters} if self.parameters else body


def mistake(description):
    """A bad request that is the bot's own fault."""
    return ApiError(400, description, blame=True)


def too_many_requests(seconds, *, blame=False):
    return ApiError(429, f"retry after {seconds}", blame=blame, retry_after=seconds)
