"""Requests a camera's URL over HTTP or HTTPS."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

import httpx

from companion.camera import tls
from companion.camera.address import TIMEOUT, Address, refusal, silence


class WebClient:
    """Sends the password only when the camera's own host asks, and once: cameras lock an account after a few tries."""

    def __init__(self, address: Address) -> None:
        self._address, self._url = address, address.without_login
        self._client = httpx.Client(
            verify=tls.context_for(address.fingerprint),
            timeout=TIMEOUT,
            follow_redirects=True,
            headers={"Accept-Encoding": "identity"},
            trust_env=False,  # No proxy: a camera is in the house.
        )

    def close(self) -> None:
        self._client.close()

    @contextmanager
    def get(self) -> Iterator[httpx.Response]:
        """The answer, whose body is read as it comes."""
        try:
            response = self._send()
            if self._should_log_in(response) and self._address.login:
                response.close()
                is_digest = "digest " in response.headers.get("WWW-Authenticate", "").lower()
                self._client.auth = (httpx.DigestAuth if is_digest else httpx.BasicAuth)(*self._address.login)
                self._url = str(response.url)
                response = self._send()
            with closing(response):
                if not response.is_success:
                    raise refusal(response.status_code, self._address)
                yield response
        # httpx raises the last two for a digest of a kind that it does not know.
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError, KeyError, NotImplementedError):
            raise silence() from None

    def _send(self) -> httpx.Response:
        return self._client.send(self._client.build_request("GET", self._url), stream=True)

    def _should_log_in(self, response: httpx.Response) -> bool:
        asked, given = response.url, httpx.URL(self._url)
        is_the_camera = asked.host == given.host and asked.scheme in (given.scheme, "https")
        return response.status_code == 401 and is_the_camera and self._client.auth is None
