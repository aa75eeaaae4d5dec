"""Remote monitoring of tables for GameOps: alerts, figures, the console, reports and exports."""
