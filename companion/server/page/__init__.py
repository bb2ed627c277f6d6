"""What the page is told, as typed values. It knows no rules and no grammar, so both are settled here."""
