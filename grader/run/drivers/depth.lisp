;;;; Finds a depth limit, which the assignment allows, wherever a hand-in keeps it.

(defparameter *no-limit* 1000000 "A number, since not every program takes NIL for no limit.")
(defvar *lifted* nil "True in a case that is run without the limit.")
(defvar *has-literal-limit* nil)

(defun name-has-p (symbol &rest parts)
  (some (lambda (part) (search part (string symbol))) parts))

(defun limit-p (name value)
  "Whether something called NAME that holds VALUE is likely to be a depth limit."
  (and (symbolp name) (integerp value)
       (if (or (string= (string-trim "*+" name) "LIMIT")
               (and (name-has-p name "DEPTH") (name-has-p name "LIM" "MAX" "BOUND" "CUT")))
           (plusp value)
           ;; A smaller number is more likely the edge of the board.
           (and (name-has-p name "DEPTH" "LIMIT" "CUTOFF") (> value 6)))))

(defun names-beside (form)
  "For each element of FORM, the name that FORM binds it to or the depth that it meets, or NIL."
  (let* ((head (first form))
         (callee (and (symbolp head) (gethash head *definitions*)))
         (positional (and callee (third (definition-form callee)))))
    (labels ((name (item) (if (consp item) (first item) item))
             (depth (item)
               (let ((name (name item)))
                 (and (symbolp name) (not (name-has-p name "LIM" "MAX" "BOUND" "CUT")) name))))
      (if (and (member head '(< <= > >= = eq eql equal)) (= (length form) 3))
          (list nil (depth (third form)) (depth (second form)))
          (loop for previous in (cons nil form)
                for index from 0
                collect (cond ((keywordp previous) previous)
                              ((member head '(setf setq)) previous)
                              ((and callee (plusp index))
                               (when (eq (first positional) '&optional) (pop positional))
                               (name (if (member (first positional) lambda-list-keywords)
                                         nil
                                         (pop positional))))
                              ((= index 1) previous)))))))

(defun make-limits-liftable (form)
  "Rewrites, in place, each number in FORM that is a depth limit, as in &KEY (LIMIT 20)."
  (when (and (consp form) (proper-list-p form) (not (eq (first form) 'quote)))
    (loop for tail on form
          for name in (names-beside form)
          do (if (limit-p name (first tail))
                 (setf *has-literal-limit* t
                       (first tail) `(if *lifted* ,*no-limit* ,(first tail)))
                 (make-limits-liftable (first tail))))))

(defun limit-variables (function)
  "The variables, such as DEPTH-LIMIT, that may hold FUNCTION's depth limit."
  (let ((package (symbol-package function)) (found '()))
    (do-symbols (symbol package found)
      (when (and (boundp symbol) (eq (symbol-package symbol) package)
                 (not (constantp symbol)) (limit-p symbol (symbol-value symbol)))
        (pushnew symbol found)))))

(defun parameters (function)
  "FUNCTION's parameters after the game, each as (kind name default)."
  (let ((definition (gethash function *definitions*)) (kind :required))
    (loop for item in (and definition (rest (third (definition-form definition))))
          if (member item lambda-list-keywords)
            do (setf kind item)
          else if (member kind '(:required &optional &key))
                 collect (let ((name (if (consp item) (first item) item)))
                           (list kind (if (consp name) (first name) name)
                                 (and (consp item) (second item)))))))

(defun limit-arguments (function)
  "The arguments after the game that lift FUNCTION's depth limit, if it seems to take one."
  (let* ((parameters (parameters function))
         (limit (flet ((named (&rest parts)
                         (find-if (lambda (name) (apply #'name-has-p name parts))
                                  parameters :key #'second)))
                  (or (named "LIM" "MAX" "CUT" "BOUND") (named "DEPTH") (first parameters)))))
    (when limit
      (append (loop for parameter in (ldiff parameters (member limit parameters))
                    unless (eq (first parameter) '&key)
                      collect (ignore-errors (eval (third parameter))))
              (and (eq (first limit) '&key) (list (intern (string (second limit)) :keyword)))
              (list *no-limit*)))))

(defun about-depth-p (condition)
  "Whether an error that the hand-in raised itself may be its way of giving up at its limit."
  (let ((words (string-upcase (princ-to-string (simple-condition-format-control condition)))))
    (name-has-p words "DEPTH" "DEEP" "LIMIT" "SOLUTION" "FAIL")))

