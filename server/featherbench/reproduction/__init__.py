"""The four papers' tables and plots, each published figure beside ours."""
