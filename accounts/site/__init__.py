"""What every app needs: errors, the language, paging, throttles and QR codes."""
