report_assets = []
