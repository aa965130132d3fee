// Server is a small SMTP server (RFC 5321) that throws its mail away. It prints the address that it listens on.
package main

import (
	"fmt"
	"log"
	"net"
	"net/textproto"
	"strings"
)

type session struct{ greeted, sender, recipient bool }

func (s *session) reply(verb string, conn *textproto.Conn) string {
	switch {
	case verb == "HELO":
		*s = session{greeted: true}
	case verb == "RSET":
		*s = session{greeted: s.greeted}
	case verb == "MAIL" && s.greeted && !s.sender:
		s.sender = true
	case verb == "RCPT" && s.sender:
		s.recipient = true
	case verb == "DATA" && s.recipient:
		if conn.PrintfLine("354 go ahead") == nil {
			_, _ = conn.ReadDotBytes() // the next read meets any error again
		}
		*s = session{greeted: true}
	case verb == "QUIT":
		return "221 bye"
	default:
		return "503 bad sequence of commands"
	}
	return "250 ok"
}

func serve(conn *textproto.Conn) {
	defer conn.Close()
	var s session
	for reply := "220 ready"; conn.PrintfLine("%s", reply) == nil && reply != "221 bye"; {
		line, err := conn.ReadLine()
		if err != nil {
			return
		}
		verb, _, _ := strings.Cut(strings.ToUpper(line), " ")
		reply = s.reply(verb, conn)
	}
}

func main() {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(listener.Addr())
	for {
		conn, err := listener.Accept()
		if err != nil {
			log.Fatal(err)
		}
		go serve(textproto.NewConn(conn))
	}
}
