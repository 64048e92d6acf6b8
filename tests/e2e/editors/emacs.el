;;; What a user of Eglot or of M-x compile would do.  See test_editors.py.  -*- lexical-binding: t -*-
(require 'json)

(defun await (what condition)
  (let ((deadline (+ (float-time) 60)))
    (while (not (funcall condition))
      (when (> (float-time) deadline)
        (error "No %s" what))
      (accept-process-output nil 0.02))))

(defun report (&rest members)
  (let ((coding-system-for-write 'utf-8))
    (write-region (json-encode members) nil "report.json")))

(defun text-under (found)
  (buffer-substring-no-properties (flymake-diagnostic-beg found) (flymake-diagnostic-end found)))

;; As if the user pressed RET.
(defun take-default (_prompt _items _filter _must-match _initial _history default &rest _)
  default)

;; Batch mode has no command loop and is never idle, so this runs what those would.
(defun try-eglot ()
  (run-hooks 'post-command-hook)
  (await "server" #'eglot-managed-p)
  (flymake-start)
  (await "finding" #'flymake-diagnostics)
  (let* ((shown (flymake-diagnostics))
         (marked (mapcar #'text-under shown))
         hover)
    (goto-char (flymake-diagnostic-beg (car shown)))
    (set-window-buffer nil (current-buffer))
    (eglot-hover-eldoc-function (lambda (text &rest _) (setq hover text)))
    (await "hover" (lambda () hover))
    (let ((completing-read-function #'take-default)
          (last-nonmenu-event ?\r))
      (call-interactively #'eglot-code-actions))
    (mapc #'timer-event-handler (copy-sequence timer-idle-list))
    (await "fix" (lambda () (< (length (flymake-diagnostics)) (length shown))))
    (save-buffer)
    (report :marked marked :hover hover :left (length (flymake-diagnostics)))))

(defun try-compile ()
  (let ((source (current-buffer)))
    (compile compile-command)
    (await "end" (lambda () (not compilation-in-progress)))
    (next-error)
    (with-current-buffer source
      (report :rest (buffer-substring-no-properties (point) (line-end-position))))))
