"""The routes /api/v1/auth/wechat/ and /api/v1/me/wechat/."""
