document.body.textContent = "refresh_budget";
