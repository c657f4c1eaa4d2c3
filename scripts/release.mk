# Installing, and the source tarball. Paths are quoted for the shell, so they may hold spaces.
PREFIX  ?= /usr/local
VERSION := $(shell sed -n 's/.*NIMBOT_VERSION "\(.*\)"/\1/p' src/common/version.h)
PAGES   := $(wildcard src/*/*.1)
TARBALL := $(BUILD)/nimbot-$(VERSION).tar.gz

BIN_DIR   = "$(DESTDIR)$(PREFIX)/bin"
MAN_DIR   = "$(DESTDIR)$(PREFIX)/share/man/man1"
SHARE_DIR = "$(DESTDIR)$(PREFIX)/share/nimbot"

# A shell leaves the ~ in PREFIX=~/.local alone, and the quotes above would keep it so.
expand_home = $(if $(filter ~ ~/%,$(firstword $(1))),$(subst ^~,$(HOME),^$(1)),$(1))
override PREFIX  := $(call expand_home,$(PREFIX))
override DESTDIR := $(call expand_home,$(DESTDIR))

.PHONY: install install-uploads uninstall dist

install: $(PROGRAMS) install-uploads ## install the programs, man pages and submissions under PREFIX
	install -D -m 755 -t $(BIN_DIR) $(PROGRAMS)
	install -D -m 644 -t $(MAN_DIR) $(PAGES)

install-uploads: $(SUBMISSIONS) compare-upload
	scripts/upload install $(UPLOAD) $(SHARE_DIR)/nim/main.cpp
	for game in $(filter-out nim,$(GAMES)); do \
	    scripts/upload install $(BUILD)/submit/$$game/main.cpp $(SHARE_DIR)/$$game/main.cpp || exit; \
	done

uninstall: ## remove what install put under PREFIX
	for name in $(notdir $(PROGRAMS)); do rm -f $(BIN_DIR)/$$name $(MAN_DIR)/$$name.1 || exit; done
	for game in $(GAMES); do rm -f $(SHARE_DIR)/$$game/main.cpp || exit; done
	@for folder in $(GAMES) ''; do rmdir $(SHARE_DIR)/$$folder 2>/dev/null || true; done

dist: ## write the source tarball, and print its path; needs GNU tar
	@mkdir -p $(BUILD)
	@tar -czf $(TARBALL) --transform 's|^|nimbot-$(VERSION)/|' --exclude __pycache__ --sort name \
	    --owner 0 --group 0 --numeric-owner src bench tests scripts Makefile README.md \
	    .ci .clang-format .clang-tidy .eslintrc.json .gitattributes .gitignore
	@echo $(TARBALL)
