"""The manual as a site: sphinx-build -W docs build/site"""

import sociograph

project = html_title = "sociograph"
release = sociograph.__version__

extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.autosummary", "numpydoc"]
templates_path = exclude_patterns = ["_templates"]
myst_heading_anchors = 3
default_role = "code"

autosummary_ignore_module_all = False
autodoc_typehints = "none"
numpydoc_show_class_members = False
numpydoc_validation_checks = {"PR01", "PR02", "PR04", "RT01"}  # every parameter and result is described
numpydoc_validation_exclude = {r"^sociograph\.[A-Z]\w*$"}  # classes are made by functions

html_theme = "pydata_sphinx_theme"
html_theme_options = {"show_toc_level": 2, "footer_start": [], "footer_end": []}
html_show_sourcelink = False
