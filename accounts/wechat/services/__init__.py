"""Asking WeChat who a person is (`client`), their account (`identities`), and a browser's `trips` to WeChat."""
