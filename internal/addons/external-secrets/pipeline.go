package externalsecrets

import (
	"errors"
	"fmt"
	"strings"
	"text/template/parse"
)

// sort is what a value is under engine v1. All but isData and isJSON are text under v2.
type sort int

const (
	isData        sort = iota // the dot: every key of the secret
	isBytes                   // a key's value
	isText                    // a result of toString
	isJSON                    // a result of fromJSON
	isKey                     // DER under v1, and already PEM under v2
	isCertificate             // likewise
)

// value is a piece of a template, written for engine v2.
type value struct {
	sort sort
	code string
}

// function is one of engine v1's. Its name under v2 is "" where it has nothing left to do.
type function struct {
	takes, gives sort
	v2           string
}

func lookup(name string) (function, bool) {
	f, ok := map[string]function{
		"toString":         {isBytes, isText, ""},
		"toBytes":          {isText, isBytes, ""},
		"base64encode":     {isBytes, isBytes, "b64enc"},
		"base64decode":     {isBytes, isBytes, "b64dec"},
		"fromJSON":         {isBytes, isJSON, "fromJson"},
		"toJSON":           {isJSON, isText, "toJson"},
		"upper":            {isText, isText, name},
		"lower":            {isText, isText, name},
		"jwkPublicKeyPem":  {isBytes, isText, name},
		"jwkPrivateKeyPem": {isBytes, isText, name},
		"pkcs12key":        {isBytes, isKey, name},
		"pkcs12keyPass":    {isBytes, isKey, name},
		"pkcs12cert":       {isBytes, isCertificate, name},
		"pkcs12certPass":   {isBytes, isCertificate, name},
		"pemPrivateKey":    {isKey, isText, ""},
		"pemCertificate":   {isCertificate, isText, ""},
	}[name]
	return f, ok
}

var errUnchecked = errors.New("it uses variables or values whose meaning cannot be checked")

func pipeline(pipe *parse.PipeNode) (value, error) {
	if len(pipe.Decl) > 0 {
		return value{}, errUnchecked
	}
	var piped []value
	for _, command := range pipe.Cmds {
		result, err := run(command, piped)
		if err != nil {
			return value{}, err
		}
		piped = []value{result}
	}
	return piped[0], nil
}

func run(command *parse.CommandNode, piped []value) (value, error) {
	name, isCall := command.Args[0].(*parse.IdentifierNode)
	if !isCall {
		if len(command.Args) > 1 || piped != nil {
			return value{}, errUnchecked
		}
		return operand(command.Args[0])
	}
	var args []value
	for _, node := range command.Args[1:] {
		arg, err := operand(node)
		if err != nil {
			return value{}, err
		}
		args = append(args, arg)
	}
	if name.Ident == "index" && piped == nil && len(args) > 1 {
		return index(args)
	}
	return call(name.Ident, append(args, piped...))
}

func index(args []value) (value, error) {
	code := "index " + arguments(args)
	switch {
	case args[0].sort == isData && len(args) == 2:
		return value{isBytes, code}, nil
	case args[0].sort == isJSON:
		return value{isJSON, code}, nil
	default:
		return value{}, errUnchecked
	}
}

// call writes the last argument as the start of a pipeline.
func call(name string, args []value) (value, error) {
	f, known := lookup(name)
	if !known {
		return value{}, errors.New("it calls a function that is not one of engine v1's own")
	}
	count := 1
	if strings.HasSuffix(name, "Pass") {
		count = 2
	}
	if len(args) != count {
		return value{}, fmt.Errorf("it gives %s the wrong number of arguments", name)
	}
	input := args[count-1]
	// A field of a JSON document is text to a function that takes text, and text is JSON.
	if input.sort != f.takes && (input.sort != isJSON || f.takes != isText) && (input.sort != isText || f.takes != isJSON) {
		return value{}, fmt.Errorf("it calls %s on a value for which engine v2 has no equal", name)
	}
	if f.v2 == "" {
		return value{f.gives, input.code}, nil
	}
	return value{f.gives, strings.TrimSpace(input.code + " | " + f.v2 + " " + arguments(args[:count-1]))}, nil
}

func operand(node parse.Node) (value, error) {
	switch n := node.(type) {
	case *parse.DotNode:
		return value{isData, "."}, nil
	case *parse.StringNode, *parse.NumberNode:
		return value{isText, n.String()}, nil
	case *parse.FieldNode:
		if len(n.Ident) == 1 {
			return value{isBytes, n.String()}, nil
		}
	case *parse.PipeNode:
		return pipeline(n)
	case *parse.ChainNode:
		if base, err := operand(n.Node); err != nil || base.sort == isJSON {
			return value{isJSON, "(" + base.code + ")." + strings.Join(n.Field, ".")}, err
		}
	}
	return value{}, errUnchecked
}

func arguments(args []value) string {
	codes := make([]string, len(args))
	for i, arg := range args {
		codes[i] = arg.code
		if strings.Contains(arg.code, " | ") || strings.HasPrefix(arg.code, "index ") {
			codes[i] = "(" + arg.code + ")"
		}
	}
	return strings.Join(codes, " ")
}
